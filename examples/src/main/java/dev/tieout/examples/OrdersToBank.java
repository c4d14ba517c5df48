package dev.tieout.examples;

import static dev.tieout.match.Ignore.CASE;

import dev.tieout.file.TableFile;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Tolerance;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.ReconciliationChain;
import dev.tieout.reconcile.Status;
import dev.tieout.table.Table;
import java.nio.file.Path;

/** Follows orders through a card processor's settlement report to the bank. */
public final class OrdersToBank {
    /** A charge names its orders in its description, and an order that was taken back is never charged. */
    private static final MatchSpec ORDERS_TO_CHARGES = MatchSpec.on("Order", "Description", Tolerance.ignoring(CASE))
            .searchingSource2("Description")
            .andSums("Total", "Gross", Tolerance.exact())
            .named("Charged")
            .then(MatchSpec.on("Order", "Charge").andReversals("Total", "Gross").named("Taken back"));

    /** The processor pays out many charges at once, less its fees, within three days of the last. */
    private static final MatchSpec CHARGES_TO_BANK = MatchSpec.on("Date", "Booked", Tolerance.days(0, 3))
            .and("Net", "Amount")
            .groupingSource1By("Payout")
            .named("Paid out");

    private OrdersToBank() {}

    public static void main(String[] args) {
        Path data = Path.of("examples/data/payouts");
        Table settlement = TableFile.read(data.resolve("settlement.csv"));
        Reconciliation charged =
                Reconciliation.of(TableFile.read(data.resolve("orders.csv")), settlement, ORDERS_TO_CHARGES);
        Reconciliation paidOut =
                Reconciliation.of(settlement, TableFile.read(data.resolve("bank.csv")), CHARGES_TO_BANK);

        ReconciliationChain chain = ReconciliationChain.of(charged, paidOut);
        System.out.println(chain.rows().select("Order", "Total", "STATE", "FIRST_MATCH_ID", "SECOND_MATCH_ID"));
        System.out.println();
        System.out.println("Not paid out yet: " + paidOut.totals().source1(Status.OPEN));
    }
}
