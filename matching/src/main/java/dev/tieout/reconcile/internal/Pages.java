package dev.tieout.reconcile.internal;

import static java.util.Objects.requireNonNullElseGet;

import dev.tieout.filter.Criterion;
import dev.tieout.filter.Field;
import dev.tieout.filter.internal.RowFilter;
import dev.tieout.match.ColumnPair;
import dev.tieout.reconcile.RowPage;
import dev.tieout.reconcile.RowQuery;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Require;
import dev.tieout.table.internal.text.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds one page of rows, with memory for that page alone. */
final class Pages {
    private final ReconciliationState state;
    private final RowQuery query;
    private final Job job;

    private Pages(ReconciliationState state, RowQuery query) {
        this.state = state;
        this.query = query;
        this.job = state.startJob();
    }

    static RowPage of(ReconciliationState state, RowQuery query) {
        return new Pages(state, query).find();
    }

    private RowPage find() {
        BitSet rows = new BitSet();
        query.statuses().forEach(status -> rows.or(state.states().rowSet(status)));
        query.subStatus()
                .ifPresent(wanted -> keep(
                        rows, 0, rows.length(), row -> state.states().mark(row).subStatus() == wanted));
        query.assignee()
                .ifPresent(wanted -> keep(
                        rows,
                        0,
                        rows.length(),
                        row -> state.log().assigneeOf(state.ids().id(row)).equals(wanted)));
        query.criteria().forEach(criterion -> filter(rows, criterion));
        int total = rows.cardinality();
        int end = (int) Math.min(total, (long) query.number() * query.size());
        int start = (int) Math.min(end, (query.number() - 1L) * query.size());
        int[] shown = query.order().isEmpty() || start == end
                ? rows.stream().skip(start).limit(end - start).toArray()
                : Arrays.copyOfRange(sorted(rows, end), start, end);
        return new RowPage(table(shown), total, state.version());
    }

    private void filter(BitSet rows, Criterion criterion) {
        Set<Field.Scope> scopes = criterion.fields().stream().map(Field::scope).collect(Collectors.toSet());
        Require.that(
                scopes.size() == 1, "A page's filter is on one row, so its fields are all of one source or of none.");
        Inputs inputs = state.inputs();
        IntPredicate hasAll = side -> criterion.fields().stream()
                .allMatch(field -> Names.find(inputs.side(side).columnNames(), field.name()) >= 0);
        for (int side = 0; side < 2; side++) {
            int start = inputs.start(side);
            int end = start + inputs.side(side).rowCount();
            // A column that neither source has is left for the filter to refuse.
            boolean applies = scopes.contains(Field.Scope.ANY)
                    ? hasAll.test(side) || !hasAll.test(1 - side)
                    : scopes.contains(side == 0 ? Field.Scope.SOURCE1 : Field.Scope.SOURCE2);
            IntPredicate test =
                    applies ? RowFilter.test(criterion, inputs.side(side), "source" + (side + 1), job) : row -> false;
            keep(rows, start, end, row -> test.test(row - start));
        }
    }

    private static void keep(BitSet rows, int from, int to, IntPredicate test) {
        for (int row = rows.nextSetBit(from); row >= 0 && row < to; row = rows.nextSetBit(row + 1)) {
            if (!test.test(row)) {
                rows.clear(row);
            }
        }
    }

    /** Takes the first rows of each source by its own column, and only then makes the two columns comparable. */
    private int[] sorted(BitSet rows, int count) {
        Inputs inputs = state.inputs();
        ColumnPair names = query.order().orElseThrow();
        IntPredicate has = side -> Names.find(inputs.side(side).columnNames(), RoleInference.nameIn(side, names)) >= 0;
        List<Column> keys = new ArrayList<>();
        IntList candidates = new IntList();
        for (int side = 0; side < 2; side++) {
            Column column = has.test(side) || !has.test(1 - side)
                    ? inputs.side(side).column(RoleInference.nameIn(side, names), "source" + (side + 1))
                    : null;
            int start = inputs.start(side);
            BitSet own = rows.get(start, start + inputs.side(side).rowCount());
            int[] first = column == null
                    ? own.stream().limit(count).toArray()
                    : Rows.first(own.stream().iterator()::nextInt, own.cardinality(), count, order(column));
            keys.add(column == null ? Column.ofNulls(ColumnType.TEXT, first.length) : column.take(first));
            Arrays.stream(first).forEach(row -> candidates.add(start + row));
        }
        Aligned aligned = requireNonNullElseGet(
                Aligned.asStored(keys.get(0), keys.get(1)),
                () -> Aligned.of(keys.get(0), keys.get(1), names::source1, names::source2));
        int[] places = Rows.upTo(candidates.size());
        Rows.sort(places, 0, places.length, order(Column.concat(List.of(aligned.left(), aligned.right()))));
        return Rows.pick(candidates.toArray(), places);
    }

    private IntBinaryOperator order(Column column) {
        int direction = query.descending() ? -1 : 1;
        return (a, b) -> column.isNull(a) || column.isNull(b)
                ? column.compare(a, column, b)
                : direction * column.compare(a, column, b);
    }

    private Table table(int[] rows) {
        int[] ascending = Arrays.stream(rows).sorted().toArray();
        ColumnTable table = ResultRows.of(state, ascending)
                .take(Arrays.stream(rows)
                        .map(row -> Rows.countBelow(ascending, row))
                        .toArray());
        Set<String> taken = new HashSet<>(table.columnNames());
        return table.with(
                        Names.unused("NOTE", taken),
                        texts(rows, id -> state.log().notes().get(id)))
                .with(Names.unused("ASSIGNEE", taken), texts(rows, state.log()::assigneeOf));
    }

    private Column texts(int[] rows, IntFunction<@Nullable String> ofId) {
        return Column.of(
                ColumnType.TEXT,
                Arrays.stream(rows)
                        .<@Nullable String>mapToObj(
                                row -> ofId.apply(state.ids().id(row)))
                        .<@Nullable String>map(text -> text == null || text.isEmpty() ? null : text)
                        .toList());
    }
}
