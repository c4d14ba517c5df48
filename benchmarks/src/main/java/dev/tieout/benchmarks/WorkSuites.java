package dev.tieout.benchmarks;

import dev.tieout.examples.BankAccuracy;
import dev.tieout.examples.BankSample;
import dev.tieout.filter.Criterion;
import dev.tieout.filter.Field;
import dev.tieout.match.Tolerance;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.Status;
import dev.tieout.table.internal.rows.Rows;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** What people do with a reconciliation once it is matched. */
final class WorkSuites {
    static final Criterion SAME_INVOICE = Field.source1("InvoiceNumber").isEqualTo(Field.source2("InvoiceNumber"));

    private WorkSuites() {}

    static void decisionsAndRules() throws Exception {
        Results.header("Work", "Time", "Compared with", "Time", "Ratio");
        Timing few = manualMatch(10_000);
        Timing many = manualMatch(5_000_000);
        Results.row("a manual match, 5M rows a side", many, "10k rows", few, Results.atMost(many.over(few), 1.5));

        Invoices invoices = Invoices.of(1_000_000, 10_000);
        Timing firstMatch =
                Timing.of(() -> invoices.reconcile(Invoices.EXACT).overview().reconciled());
        Reconciliation matched = invoices.reconcile(Invoices.EXACT);
        Rule.Draft keyed = Rule.named("Keyed").when(SAME_INVOICE);
        Criterion near = Field.source1("GrossAmount").within(1, Field.source2("GrossAmount"));
        for (Map.Entry<String, Rule.Draft> rule : List.of(
                Map.entry("on Open rows", keyed.when(near).onlyOpen()),
                Map.entry("on all rows", keyed),
                Map.entry("with a tolerance, on all rows", keyed.when(near)))) {
            Timing timing =
                    Timing.of(() -> matched.apply(List.of(rule.getValue().setTo(Status.MATCHED)))
                            .overview()
                            .reconciled());
            Results.row(
                    "a keyed filter rule " + rule.getKey() + ", 1M",
                    timing,
                    "the first match",
                    firstMatch,
                    Results.atMost(timing.over(firstMatch), 2));
        }
    }

    static void refresh() throws Exception {
        Results.header("Work", "Time", "Compared with", "Time", "Ratio");
        Invoices all = Invoices.of(1_000_000, 10_000);
        Timing firstMatch =
                Timing.of(() -> all.reconcile(Invoices.EXACT).overview().reconciled());
        int[] shuffled = Invoices.shuffled(990_000, 7);
        for (Map.Entry<String, int[]> earlier : List.of(
                Map.entry("at the end", Rows.upTo(990_000)),
                Map.entry("scattered", Rows.where(1_000_000, row -> row % 100 != 50)),
                Map.entry("all in another order", shuffled))) {
            Reconciliation before =
                    all.map(table -> table.take(earlier.getValue())).reconcile(Invoices.EXACT);
            Timing timing = Timing.of(
                    () -> before.refresh(all.left(), all.right()).overview().reconciled());
            Results.row(
                    "a refresh of 1M rows a side, 1% new, " + earlier.getKey(),
                    timing,
                    "the first match",
                    firstMatch,
                    Results.atMost(timing.over(firstMatch), 2));
        }
        Timing few = markOneByOne(5_000);
        Timing many = markOneByOne(50_000);
        Results.row("marking a group of 50k rows one by one", many, "5k rows", few, Results.atMost(many.over(few), 13));
    }

    private static Timing markOneByOne(int rows) throws Exception {
        Reconciliation grouped = Invoices.of(rows, 1)
                .reconcile(Invoices.EXACT)
                .apply(List.of(Rule.named("All")
                        .when(Field.source1("Customer").isEqualTo(Field.source2("Customer")))
                        .setTo(Status.MATCHED)));
        return Timing.of(() -> {
            Reconciliation result = grouped;
            for (long id = 1; id < rows; id++) {
                result = result.mark(Status.RESOLVED, id);
            }
            return result.overview().resolved();
        });
    }

    private static Timing manualMatch(int rows) throws Exception {
        Reconciliation result = Invoices.of(rows, rows / 100).reconcile(Invoices.EXACT);
        long[] open = LongStream.rangeClosed(1, rows)
                .filter(id -> result.row(id).status() == Status.OPEN)
                .limit(2)
                .toArray();
        return Timing.of(() -> result.matchManually(open).overview().reconciled());
    }

    static void reasonsAndSuggestions() throws Exception {
        Reconciliation few = allOpen(10_000);
        Reconciliation many = allOpen(100_000);
        Results.header("Work", "10k Open rows", "100k Open rows", "Ratio");
        for (String job : List.of("reasons", "suggestions")) {
            Timing small = Timing.of(() -> (job.equals("reasons") ? few.explanations() : few.suggestions()).size());
            Timing large = Timing.of(() -> (job.equals("reasons") ? many.explanations() : many.suggestions()).size());
            Results.row(job, small, large, Results.atMost(large.over(small), 15));
        }
        System.out.println(
                "\nThe bank example on 100,000 rows: " + BankAccuracy.of(new BankSample(20_270_102, 100_000)) + ".");
    }

    /** Asks for a lag that no row has, so that all stay Open with a near miss. */
    private static Reconciliation allOpen(int rows) {
        return Invoices.of(rows / 2, rows / 200).reconcile(Invoices.EXACT.and("InvoiceDate", Tolerance.days(10, 20)));
    }
}
