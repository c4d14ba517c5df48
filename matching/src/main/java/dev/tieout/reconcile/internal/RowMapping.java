package dev.tieout.reconcile.internal;

import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.RefreshReport;
import dev.tieout.reconcile.Remainder;
import dev.tieout.reconcile.Rule;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.text.Names;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The rows before and after a refresh, and which is which. Sets of rows are numbered through, as the new rows are. */
final class RowMapping {
    final int[] oldOfNew;
    final RowIds ids;

    /** The new rows, with the remainders that last. */
    final Inputs fresh;

    final List<Remainder> endedRemainders;

    /** The rows with no old row: the added ones, and those that an earlier refresh removed. */
    final BitSet arrived = new BitSet();

    final BitSet returned = new BitSet();
    final BitSet changed = new BitSet();
    final BitSet changedForMatching = new BitSet();
    final BitSet changedForDecisions = new BitSet();

    /** These two are numbered as the old rows are. */
    final BitSet removed = new BitSet();

    final BitSet fewerCopies = new BitSet();

    private final ReconciliationState before;

    private final Job job;
    private final List<String> repeatedKeys = new ArrayList<>();

    RowMapping(
            ReconciliationState before,
            Inputs given,
            List<List<String>> tracking,
            List<Rule> rules,
            List<Remainder> rejoining,
            Job job) {
        this.before = before;
        this.job = job;
        List<Recognition> sides = job.map(2, given.rowCount(), side -> {
            Recognition found = new Recognition(Remainders.given(before, side), given.side(side), job);
            if (!tracking.get(side).isEmpty()) {
                found.track(tracking.get(side), "source" + (side + 1));
            }
            return found;
        });
        KeptRemainders remainders = new KeptRemainders(before, given, sides, rules, rejoining);
        this.fresh = remainders.inputs;
        this.endedRemainders = List.copyOf(remainders.ended);
        this.oldOfNew = Heap.ints(fresh.rowCount());
        int[] newIds = Heap.ints(fresh.rowCount());
        int[] days = Heap.ints(fresh.rowCount());
        job.parallel(2, fresh.rowCount(), side -> {
            keepIdentities(sides.get(side).oldOfNew, side, 0, newIds, days);
            keepIdentities(
                    remainders.oldRows.get(side).toArray(),
                    side,
                    given.side(side).rowCount(),
                    newIds,
                    days);
        });
        for (int side = 0; side < 2; side++) {
            note(sides.get(side), side, rules);
        }
        arrived.or(Rows.matching(oldOfNew.length, row -> oldOfNew[row] < 0, job));
        if (oldOfNew.length - arrived.cardinality() < before.inputs().rowCount()) {
            removed.set(0, before.inputs().rowCount());
            Arrays.stream(oldOfNew).filter(row -> row >= 0).forEach(removed::clear);
        }
        findReturned(tracking, newIds, days);
        RowIds old = before.ids();
        int lastId = old.lastId();
        int today =
                (int) ChronoUnit.DAYS.between(old.firstRun(), before.caller().today());
        for (int row : added()) {
            lastId = Math.addExact(lastId, 1);
            newIds[row] = lastId;
            days[row] = today;
        }
        this.ids = new RowIds(newIds, lastId, old.firstRun(), days);
    }

    private void keepIdentities(int[] found, int side, int first, int[] newIds, int[] days) {
        RowIds old = before.ids();
        int oldStart = before.inputs().start(side);
        for (int i = 0, row = fresh.start(side) + first; i < found.length; i++, row++) {
            int was = found[i] < 0 ? -1 : oldStart + found[i];
            oldOfNew[row] = was;
            if (was >= 0) {
                newIds[row] = old.id(was);
                days[row] = old.daysAfterFirstRun(was);
            }
        }
    }

    private void note(Recognition found, int side, List<Rule> rules) {
        found.fewerCopies.stream()
                .forEach(row -> fewerCopies.set(before.inputs().start(side) + row));
        repeatedKeys.addAll(found.repeatedKeys);
        if (found.changed.isEmpty()) {
            return;
        }
        RelevantColumns relevant = new RelevantColumns(fresh, side, rules);
        List<Aligned> ofMatching = found.columns.named(relevant::bearsOnMatching);
        List<Aligned> ofDecisions = found.columns.named(relevant::bearsOnDecisions);
        found.changed.stream().forEach(own -> {
            int row = fresh.start(side) + own;
            changed.set(row);
            changedForMatching.set(row, !CommonColumns.areEqual(ofMatching, found.oldOfNew[own], own));
            changedForDecisions.set(row, !CommonColumns.areEqual(ofDecisions, found.oldOfNew[own], own));
        });
    }

    /** Looks for the rows that arrived among those that earlier refreshes removed, the latest first. */
    private void findReturned(List<List<String>> tracking, int[] newIds, int[] days) {
        BitSet seenIds = new BitSet();
        for (HistoryEntry refresh : arrived.isEmpty()
                ? List.<HistoryEntry>of()
                : before.log().refreshes().toList()) {
            for (int side = 0; side < 2; side++) {
                FormerRows former = FormerRows.in(refresh, side);
                int[] absent = Rows.where(
                        former.size(), i -> before.ids().find(former.id(i)) < 0 && !seenIds.get(former.id(i)));
                int[] waiting = absent.length == 0 ? absent : fresh.rowsIn(side, added());
                if (waiting.length > 0) {
                    Arrays.stream(absent).forEach(i -> seenIds.set(former.id(i)));
                    ColumnTable cells = former.cells(absent);
                    Recognition found = new Recognition(cells, fresh.side(side).take(waiting, job), job);
                    if (!tracking.get(side).isEmpty()
                            && tracking.get(side).stream()
                                    .allMatch(name -> Names.find(cells.columnNames(), name) >= 0)) {
                        found.track(tracking.get(side), "");
                    }
                    for (int i : Rows.where(waiting.length, place -> found.oldOfNew[place] >= 0)) {
                        int row = fresh.start(side) + waiting[i];
                        returned.set(row);
                        newIds[row] = former.id(absent[found.oldOfNew[i]]);
                        days[row] = (int) (former.firstSeenEpochDay(absent[found.oldOfNew[i]])
                                - before.ids().firstRun().toEpochDay());
                        changedForMatching.set(row, found.changed.get(i));
                    }
                }
            }
        }
    }

    /** Returns the rows that were never seen before. */
    int[] added() {
        BitSet added = (BitSet) arrived.clone();
        added.andNot(returned);
        return Rows.of(added);
    }

    /** Tells whether the tables are the old ones in all but their identity. */
    boolean isIdle() {
        Inputs old = before.inputs();
        return arrived.isEmpty()
                && removed.isEmpty()
                && changed.isEmpty()
                && old.details().query().equals(fresh.details().query())
                && old.details().spec().equals(fresh.details().spec())
                && IntStream.range(0, oldOfNew.length).allMatch(row -> oldOfNew[row] == row)
                && IntStream.of(0, 1)
                        .allMatch(side ->
                                old.side(side).head(0).equals(fresh.side(side).head(0))
                                        && old.side(side)
                                                .files()
                                                .equals(fresh.side(side).files()));
    }

    RefreshReport report(List<RefreshReport.Lapse> lapses, List<RefreshReport.BrokenMatch> broken) {
        BitSet former = (BitSet) removed.clone();
        changed.stream().forEach(row -> former.set(oldOfNew[row]));
        endedRemainders.forEach(remainder -> former.clear(before.ids().row(remainder.id())));
        int leftCount = before.inputs().leftCount();
        return new RefreshReport(
                ids.ids(added()),
                ids.ids(Rows.of(changed)),
                before.ids().ids(Rows.of(removed)),
                List.copyOf(repeatedKeys),
                lapses,
                ids.ids(Rows.of(returned)),
                broken,
                FormerRows.of(
                        before,
                        0,
                        former.stream().filter(row -> row < leftCount).toArray(),
                        job),
                FormerRows.of(
                        before,
                        1,
                        former.stream().filter(row -> row >= leftCount).toArray(),
                        job));
    }
}
