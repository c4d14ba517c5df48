package dev.tieout.close;

import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Refresh;
import dev.tieout.reconcile.internal.CarryForward;
import dev.tieout.reconcile.internal.ContentDigest;
import dev.tieout.reconcile.internal.Snapshot;
import dev.tieout.table.Table;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.text.Wording;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What one period hands to the next: its closing balances, its outstanding rows, and what it settled. */
final class Handover {
    private final PeriodClose previous;
    private final CloseStatement statement;
    private final SideAmounts closedAt;
    private final CarryForward carry;

    /**
     * A period's terms and its refresh, before the refresh has given the rows their IDs.
     *
     * @param carried how many rows at the top of each side are from earlier periods
     * @param remark a sentence on the rows that were left out, or ""
     */
    record Intake(
            Refresh refresh,
            SideAmounts opening,
            SideAmounts closing,
            List<Integer> carried,
            Map<String, String> doubts,
            String remark) {}

    Handover(PeriodClose previous) {
        this.previous = previous;
        this.statement = previous.statement();
        this.closedAt = statement.closing();
        this.carry = new CarryForward(previous.reconciliation());
    }

    Reconciliation outstandingAlone() {
        return carry.alone(previous.terms().toString());
    }

    CloseTerms.Basis basis() {
        ContentDigest digest = new ContentDigest()
                .add(closedAt.source1())
                .add(closedAt.source2())
                .add(statement.settled());
        statement
                .outstanding()
                .rows()
                .forEach(row -> Stream.of("ID", "STATUS", "REFERENCE", "DATE", "AMOUNT", "CURRENCY")
                        .forEach(name -> digest.add(row.text(name))));
        return new CloseTerms.Basis(
                previous.revision(), digest.hex(), statement.faults().isEmpty());
    }

    Intake take(Table source1, Table source2, LocalDate last) {

        List<Table> given = List.of(source1, source2);
        List<NewRows> rows = IntStream.of(0, 1)
                .mapToObj(side -> new NewRows(previous, carry, side, given.get(side), closedAt.side(side)))
                .toList();
        int repeated = rows.get(0).repeated + rows.get(1).repeated;
        Map<String, String> doubts = new TreeMap<>();
        for (int side = 0; side < 2; side++) {
            doubts.putAll(Doubts.aboutOpening(
                    side, Snapshot.of(previous.reconciliation()).side(side), given.get(side)));
            doubts.putAll(Doubts.aboutClosing(side, given.get(side), last));
        }
        return new Intake(
                Refresh.of(carry.above(0, rows.get(0).table), carry.above(1, rows.get(1).table)),
                SideAmounts.of(side -> closedAt.side(side).isEmpty()
                        ? NewRows.balancesOf(given.get(side), Table::openingBalance)
                        : closedAt.side(side)),
                SideAmounts.of(side -> NewRows.balancesOf(given.get(side), Table::closingBalance)),
                List.of(carry.count(0), carry.count(1)),
                doubts,
                repeated == 0 ? "" : " Left out " + Wording.count(repeated, "row") + " that an earlier statement had.");
    }

    /** Gives a period that has taken its rows again what people have since decided on them in the period before. */
    Reconciliation withDecisions(Intake intake, Reconciliation refreshed) {
        return carry.catchUp(refreshed, carriedIds(intake, refreshed));
    }

    private static List<Long> carriedIds(Intake intake, Reconciliation refreshed) {
        Snapshot rows = Snapshot.of(refreshed);
        int leftCount = rows.side(0).rowCount();
        return Rows.asIds(IntStream.concat(
                        IntStream.range(0, intake.carried.get(0)),
                        IntStream.range(leftCount, leftCount + intake.carried.get(1)))
                .map(rows::id)
                .toArray());
    }

    /** Completes a period's terms, given its rows. */
    ImmutableCloseTerms into(CloseTerms terms, Intake intake, Reconciliation refreshed) {
        List<Long> brought = carriedIds(intake, refreshed);
        TreeMap<Long, LocalDate> all = new TreeMap<>(previous.terms().earlierPeriods());
        all.putIfAbsent((long) Snapshot.of(previous.reconciliation()).lastId(), previous.last());
        Map<Long, LocalDate> inUse = new TreeMap<>();
        brought.stream()
                .map(all::ceilingEntry)
                .filter(Objects::nonNull)
                .forEach(period -> inUse.put(period.getKey(), period.getValue()));
        return ImmutableCloseTerms.copyOf(terms)
                .withOpening(intake.opening)
                .withClosing(SideAmounts.of(side ->
                        intake.closing.side(side).isEmpty() ? terms.closing().side(side) : intake.closing.side(side)))
                .withDoubts(intake.doubts)
                .withBroughtForward(brought)
                .withEarlierPeriods(inUse)
                .withSettledBefore(statement.settled())
                .withBasis(basis());
    }
}
