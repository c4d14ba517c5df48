package dev.tieout.reconcile.internal.warehouse;

import static java.util.Objects.requireNonNull;

import dev.tieout.match.Condition;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Pass;
import dev.tieout.match.Tolerance;
import dev.tieout.match.internal.Pairing;
import dev.tieout.source.Source;
import dev.tieout.source.internal.HashedComparison;
import dev.tieout.source.internal.SideQuery;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Grouping;
import dev.tieout.table.internal.column.RowOrder;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/** Settles a cross-check between two databases. Of the fetched rows it keeps the keys whose counts differ. */
final class HashedSettling implements HashedComparison.Slices<Unsettled> {
    private final List<SideQuery> sides;
    private final Pass equalRows;
    private final Job job;
    private final List<Unsettled> kept = new ArrayList<>();
    private boolean settles;

    HashedSettling(List<SideQuery> sides, List<Condition> conditions, boolean nullsMatch, Job job) {
        this.sides = sides;
        this.job = job;
        MatchSpec exact = MatchSpec.on(conditions.stream()
                .map(condition -> new Condition(condition.source1(), condition.source2(), Tolerance.exact()))
                .toList());
        equalRows = (nullsMatch ? exact.nullsMatch() : exact).passes().get(0);
    }

    Unsettled run(List<HashedComparison.Columns> columns) {
        Source first = sides.get(0).source();
        Source second = sides.get(1).source();
        if (!HashedComparison.runsOn(first, second)) {
            throw new TieoutException(
                    Code.UNSUPPORTED,
                    first.name() + " and " + second.name()
                            + " cannot both hash rows, since a dialect has no HashWriter."
                            + " Reconciliation.run fetches them.");
        }
        settles = columns.stream().allMatch(HashedComparison.Columns::settles);
        HashedComparison.Statements statements =
                (source, sql) -> ColumnTable.of(source.query(sql, job.remainingOptions()));
        return Heap.guard(job.options(), () -> {
            long counted = new HashedComparison(sides, withSomeKey(columns), equalRows.nullsMatch(), statements, job)
                    .run(this);
            return new Unsettled(
                    counted + kept.stream().mapToLong(Unsettled::countedPairs).sum(),
                    sorted(0, Unsettled::left),
                    sorted(1, Unsettled::right),
                    List.of());
        });
    }

    /** Only equal rows are paired in a slice, so any column can tell the slices apart. */
    private static List<HashedComparison.Columns> withSomeKey(List<HashedComparison.Columns> columns) {
        return columns.stream().anyMatch(HashedComparison.Columns::isKey)
                ? columns
                : columns.stream()
                        .map(pair -> new HashedComparison.Columns(
                                pair.first(), pair.second(), pair.settles(), pair.settles()))
                        .toList();
    }

    /** Sorting makes the rows' IDs the same on every run. */
    private ColumnTable sorted(int side, Function<Unsettled, ColumnTable> rows) {
        ColumnTable all = sides.get(side).endToEnd(kept.stream().map(rows).toList());
        return all.take(RowOrder.ascending(all.columns()).sorted(all.rowCount()), job);
    }

    @Override
    public Unsettled compare(ColumnTable left, ColumnTable right) {
        if (!settles) {
            return new Unsettled(0, left, right, List.of());
        }
        int leftCount = left.rowCount();
        int[] partners = Pairing.partners(left, right, equalRows, job);
        List<Aligned> keys = equalRows.conditions().stream()
                .map(key -> requireNonNull(Aligned.orNull(left.column(key.source1()), right.column(key.source2()))))
                .toList();
        int[] leaders = Grouping.leaders(keys, leftCount, right.rowCount(), job);
        BitSet unequal = new BitSet();
        Arrays.stream(Rows.where(partners.length, row -> partners[row] < 0)).forEach(row -> unequal.set(leaders[row]));
        int[] leftRows = Rows.where(leftCount, row -> unequal.get(leaders[row]));
        int[] rightRows = Rows.where(right.rowCount(), row -> unequal.get(leaders[leftCount + row]));
        return new Unsettled(
                leftCount - leftRows.length, left.take(leftRows, job), right.take(rightRows, job), List.of());
    }

    @Override
    public void keep(Unsettled compared) {
        Heap.hold(compared.left(), compared.right());
        kept.add(compared);
    }

    @Override
    public void forget() {
        kept.clear();
    }
}
