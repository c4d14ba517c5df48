package dev.tieout.examples;

import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.file.TableFile;
import dev.tieout.filter.Field;
import dev.tieout.match.MatchSpec;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Refresh;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.SubStatus;
import dev.tieout.table.Table;
import java.nio.file.Path;
import java.util.List;

/** Works a month-end from the first run down to no Open row. */
public final class MonthEnd {
    private static final List<Rule> RULES = List.of(
            Rule.named("Bank fees")
                    .priority(10)
                    .onlyOpen()
                    .whenSql(
                            "source1.\"Invoice\" = source2.\"Ref\" AND source1.\"Amount\" - source2.\"Amount\" BETWEEN 0 AND 5")
                    .setTo(Status.MATCHED),
            Rule.named("Test customers")
                    .priority(20)
                    .onlyOpen()
                    .when(Field.source1("Customer").startsWith("TEST"))
                    .setTo(Status.KNOWN_EXCEPTION));

    private MonthEnd() {}

    public static void main(String[] args) {
        Path data = Path.of("examples/data/month-end");
        Table ledger = TableFile.read(data.resolve("ledger.csv"));
        Reconciliation january = Reconciliation.of(
                ledger,
                TableFile.read(data.resolve("bank.csv")),
                MatchSpec.on("Invoice", "Ref").and("Amount"));
        System.out.println(january + "\n");

        try (EmbeddedSource engine = EmbeddedSource.builder().build()) {
            january = january.apply(RULES, engine)
                    .by("receivables", "One transfer for two invoices")
                    .matchManually(4, 5, 12)
                    .by("receivables", "Booked to bank charges")
                    .mark(Status.RESOLVED, 14)
                    .by("receivables", "Promised for Monday")
                    .mark(SubStatus.ON_HOLD, 8);

            // The final statement has the last payment. The matches and rules above stay.
            Refresh finalStatement = Refresh.of(ledger, TableFile.read(data.resolve("bank-final.csv")))
                    .trackedBy("Invoice", "Ref")
                    .runningRulesOn(engine);
            january = january.by("nightly job").refresh(finalStatement).requireReconciled();
        }
        january.history().forEach(System.out::println);
        System.out.println("\n" + january.totals("Amount"));
    }
}
