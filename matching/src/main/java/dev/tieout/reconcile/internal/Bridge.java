package dev.tieout.reconcile.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.reconcile.Status;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Grouping;
import dev.tieout.table.internal.column.Numbers;
import dev.tieout.table.internal.column.RowOrder;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.text.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Totals an amount by source and status, and optionally by a column. */
public final class Bridge {
    public static final String DIFFERENCE = "DIFFERENCE";
    public static final String ABSORBED = "ABSORBED";

    private static final List<Status> STATUSES = List.of(Status.values());

    private final ReconciliationState state;
    private final List<WordColumn> amounts;

    public Bridge(ReconciliationState state, String leftAmount, String rightAmount) {
        this.state = state;
        this.amounts = WordColumn.inOneLayout(List.of(
                Numbers.finite(state.inputs().left().column(leftAmount, "source1"), leftAmount),
                Numbers.finite(state.inputs().right().column(rightAmount, "source2"), rightAmount)));
    }

    public static String total(int source) {
        return "SOURCE" + source;
    }

    public static String part(Status status, int source) {
        return status.name() + "_" + source;
    }

    public Table overall() {
        return state.guard(() -> figures(Heap.ints(state.inputs().rowCount()), 1));
    }

    public Table by(String leftColumn, String rightColumn) {
        return state.guard(() -> grouped(leftColumn, rightColumn));
    }

    private Table grouped(String leftColumn, String rightColumn) {
        Inputs inputs = state.inputs();
        Column left = inputs.left().column(leftColumn, "source1");
        Column right = inputs.right().column(rightColumn, "source2");
        Aligned aligned = left.type() == right.type()
                ? Aligned.sameType(left, right)
                : Aligned.of(
                        left,
                        right,
                        () -> "source1 " + Names.quote(leftColumn),
                        () -> "source2 " + Names.quote(rightColumn));
        int[] groupOfRow = Grouping.leaders(List.of(aligned), left.size(), right.size(), state.startJob());
        int[] firstRows = Grouping.number(groupOfRow);
        Column groups = Column.concat(List.of(
                aligned.left().take(inputs.rowsIn(0, firstRows)),
                aligned.right().take(inputs.rowsIn(1, firstRows))));
        ColumnTable figures = figures(groupOfRow, firstRows.length);
        List<String> names = new ArrayList<>(figures.columnNames());
        names.add(0, Names.unused(leftColumn, new HashSet<>(names)));
        return new ColumnTable(
                        names,
                        Stream.concat(Stream.of(groups), figures.columns().stream())
                                .toList())
                .take(RowOrder.ascending(List.of(groups)).sorted(groups.size()));
    }

    private ColumnTable figures(int[] groupOfRow, int groups) {
        StateArrays states = state.states().flat();
        int[] statusOfMark = states.marks().stream()
                .mapToInt(mark -> mark.status().ordinal())
                .toArray();
        Map<String, WordColumn> totals = new LinkedHashMap<>();
        List<WordColumn> byStatus = new ArrayList<>();
        for (int side = 0; side < 2; side++) {
            int start = state.inputs().start(side);
            int end = start + amounts.get(side).size();
            totals.put(total(side + 1), Numbers.totals(amounts.get(side), groupOfRow, start, groups));
            int[] cells = IntStream.range(start, end)
                    .map(row -> statusOfMark[states.markIndex(row)] * groups + groupOfRow[row])
                    .toArray();
            byStatus.add(Numbers.totals(amounts.get(side), cells, Math.multiplyExact(STATUSES.size(), groups)));
        }
        BiFunction<Status, Integer, WordColumn> part = (status, side) -> (WordColumn)
                byStatus.get(side).take(Rows.range(status.ordinal() * groups, (status.ordinal() + 1) * groups));
        totals.put(
                DIFFERENCE,
                Numbers.difference(requireNonNull(totals.get(total(1))), requireNonNull(totals.get(total(2)))));
        totals.put(ABSORBED, Numbers.difference(part.apply(Status.MATCHED, 0), part.apply(Status.MATCHED, 1)));
        for (Status status : STATUSES) {
            totals.put(part(status, 1), part.apply(status, 0));
            totals.put(part(status, 2), part.apply(status, 1));
        }
        return new ColumnTable(List.copyOf(totals.keySet()), List.copyOf(totals.values()));
    }
}
