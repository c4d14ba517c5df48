package dev.tieout.examples;

import static dev.tieout.match.Ignore.CASE;
import static dev.tieout.match.Ignore.LEADING_ZEROS;
import static dev.tieout.match.Ignore.PUNCTUATION;
import static dev.tieout.match.Ignore.SPACES;

import dev.tieout.file.TableFile;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Tolerance;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.table.Table;
import java.nio.file.Path;

/** Reconciles a bank statement with a ledger, in passes from the strongest evidence to the weakest. */
public final class BankStatement {
    private static final Tolerance ANY_SPELLING = Tolerance.ignoring(CASE, SPACES, PUNCTUATION, LEADING_ZEROS);

    /** The bank books up to two working days later, and a weekend adds two more. */
    private static final Tolerance BANK_LAG = Tolerance.days(0, 4);

    private static final MatchSpec BY_INVOICE = MatchSpec.on("Currency").and("Invoice", ANY_SPELLING);
    private static final MatchSpec BY_PAYER =
            MatchSpec.on("Currency").and("Payer", ANY_SPELLING).and("Date", "Booked", BANK_LAG);

    /** Sums come first, so that a payment, its reversal and its repeat stay together. */
    private static final MatchSpec PASSES = BY_INVOICE
            .andSums("Amount")
            .named("Invoice")
            .then(BY_INVOICE
                    .and("Amount", Tolerance.amount("25"))
                    .and("Date", "Booked", BANK_LAG)
                    .named("Invoice, less a fee"))
            .then(MatchSpec.on("Currency").and("Batch").andSums("Amount").named("Batch deposit"))
            .then(BY_PAYER.and("Amount").uniqueOnly().named("Payer and amount"))
            .then(BY_PAYER.andSubsets("Amount", 4).named("Several invoices at once"));

    private BankStatement() {}

    /** Derives the columns that the passes need, and runs them. */
    public static Reconciliation reconcile(Table ledger, Table statement) {
        return Reconciliation.of(
                ledger.withCreditMinusDebit("Amount", "Received", "Paid").withExtracted("Payer", "Party", "^.{1,18}"),
                statement
                        .withExtracted("Invoice", "Description", "(?i)\\bINV[- ]?\\d+")
                        .withExtracted("Batch", "Description", "BATCH (B\\d+)")
                        .withExtracted("Payer", "Description", "^(?:FROM|TO) ([^/]+)"),
                PASSES);
    }

    public static void main(String[] args) {
        Path data = Path.of("examples/data/bank");
        Reconciliation result =
                reconcile(TableFile.read(data.resolve("ledger.csv")), TableFile.read(data.resolve("statement.csv")));
        System.out.println(result.overview());
        System.out.println();
        System.out.println(result.totals("Amount")
                .by("Currency")
                .select("Currency", "DIFFERENCE", "ABSORBED", "OPEN_1", "OPEN_2"));
        System.out.println();
        result.suggestions().stream().limit(5).forEach(System.out::println);
    }
}
