package dev.tieout.reconcile.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.internal.Snapshot.DataColumn;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.WordBuilder;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.text.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays rows of both sources out as one table, behind their statuses. */
final class ResultRows {
    public static final List<String> STATUS_COLUMNS =
            List.of("ID", "STATUS", "MATCH_ID", "SUB_STATUS", "MATCH_SIDE", "MATCHED_BY");

    private ResultRows() {}

    /** Returns the table for these rows, which ascend. */
    public static ColumnTable of(ReconciliationState state, int[] rows) {
        Inputs inputs = state.inputs();
        StateArrays states = state.states().take(rows);
        // The marks, and the IDs, Match Ids and sides on their way into columns.
        Heap.reserve(16L * rows.length);
        int[] marks = states.copyOfMarkIndexes();
        List<Supplier<Column>> columns = new ArrayList<>(List.of(
                () -> numbers(Rows.ofIds(state.ids().ids(rows)), 0),
                () -> labels(states, mark -> mark.status().label(), marks),
                () -> numbers(states.matchIds(), 0),
                () -> labels(
                        states,
                        mark -> mark.subStatus() == null
                                ? null
                                : mark.subStatus().label(),
                        marks),
                () -> Column.of(ColumnType.TEXT, List.of("source1", "source2"))
                        .take(Arrays.stream(rows).map(inputs::sideOf).toArray()),
                () -> labels(
                        states,
                        mark -> mark.status() == Status.MATCHED && !mark.name().isEmpty() ? mark.name() : null,
                        marks)));
        List<String> names = new ArrayList<>(STATUS_COLUMNS);
        int[] leftRows = inputs.rowsIn(0, rows);
        int[] rightRows = inputs.rowsIn(1, rows);
        for (DataColumn data : dataColumns(inputs.left(), inputs.right())) {
            names.add(data.name());
            columns.add(() -> stack(
                    data.source1() == null ? null : inputs.left().column(data.source1()),
                    leftRows,
                    data.source2() == null ? null : inputs.right().column(data.source2()),
                    rightRows));
        }
        return state.inputs()
                .withOrigins(
                        new ColumnTable(
                                names,
                                state.startJob()
                                        .map(
                                                columns.size(),
                                                rows.length,
                                                i -> columns.get(i).get())),
                        rows);
    }

    /** Names the data columns: source1's in their order, then the rest of source2's. */
    public static List<DataColumn> dataColumns(ColumnTable left, ColumnTable right) {
        Set<String> taken = new HashSet<>(STATUS_COLUMNS);
        taken.addAll(left.columnNames());
        taken.addAll(right.columnNames());
        List<DataColumn> columns = new ArrayList<>();
        for (String name : Stream.concat(left.columnNames().stream(), right.columnNames().stream())
                .distinct()
                .toList()) {
            String ofLeft = left.columnNames().contains(name) ? name : null;
            String ofRight = right.columnNames().contains(name) ? name : null;
            String shown = STATUS_COLUMNS.contains(name) ? "DATA_" + name : name;
            if (ofLeft != null && ofRight != null && !canShare(left.column(name), right.column(name))) {
                columns.add(new DataColumn(Names.unused(shown + "_1", taken), name, null));
                columns.add(new DataColumn(Names.unused(shown + "_2", taken), null, name));
            } else {
                columns.add(new DataColumn(shown.equals(name) ? name : Names.unused(shown, taken), ofLeft, ofRight));
            }
        }
        return columns;
    }

    private static boolean canShare(Column left, Column right) {
        return left.type() == right.type() || !left.hasValues() || !right.hasValues();
    }

    private static Column stack(@Nullable Column left, int[] leftRows, @Nullable Column right, int[] rightRows) {
        ColumnType type = (left != null && (right == null || left.hasValues() || !right.hasValues())
                        ? left
                        : requireNonNull(right))
                .type();
        Column stacked =
                Heap.guard(() -> Column.concat(List.of(part(left, leftRows, type), part(right, rightRows, type))));
        Heap.reserve(stacked.heapBytes());
        return stacked;
    }

    private static Column part(@Nullable Column column, int[] rows, ColumnType type) {
        return column == null || column.type() != type
                ? Column.ofNulls(type, rows.length)
                : rows.length == column.size() ? column : column.take(rows);
    }

    private static Column labels(StateArrays states, Function<Mark, @Nullable String> label, int[] marks) {
        return Column.of(ColumnType.TEXT, states.marks().stream().map(label).toList())
                .take(marks);
    }

    /** Returns whole numbers as a column, in which one value stands for NULL. */
    static Column numbers(int[] values, int none) {
        WordBuilder column = new WordBuilder(ColumnType.NUMBER, values.length);
        for (int value : values) {
            if (value == none) {
                column.addNull();
            } else {
                column.addLong(value);
            }
        }
        return column.build();
    }
}
