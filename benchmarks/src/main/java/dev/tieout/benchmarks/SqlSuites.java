package dev.tieout.benchmarks;

import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.query.QuerySpec;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.Status;
import dev.tieout.table.internal.TextGrid;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Diagnostics, and SQL rules on the embedded engine. */
final class SqlSuites {
    private SqlSuites() {}

    static void diagnostics() throws Exception {
        // The parser is so much code that the JIT needs this long for it.
        for (int round = 0; round < 3; round++) {
            diagnose(100);
        }
        Timing hundred = diagnose(100);
        Timing thousand = diagnose(1000);
        Results.header("Work", "100 lines", "1,000 lines", "Growth");
        Results.row(
                "parse and diagnostics",
                hundred + (hundred.millis() < 5 ? " (under 5: met)" : " (under 5: **miss**)"),
                thousand,
                Results.atMost(thousand.over(hundred), 13));
    }

    private static Timing diagnose(int lines) throws Exception {
        String columns = IntStream.range(0, lines - 4)
                .mapToObj(i -> "  SUM(CASE WHEN L.KIND = 'K" + i
                        + "' THEN ROUND(L.GROSS * R.RATE, 2) ELSE 0 END) AS \"Total " + i + "\",\n")
                .collect(Collectors.joining());
        String sql = "SELECT\n" + columns
                + "  L.COUNTRY AS \"Country\"\nFROM LEDGER L JOIN RATES R ON R.CODE = L.CODE\nWHERE L.ISSUED >= :From GROUP BY L.COUNTRY;";
        return Timing.of(() -> QuerySpec.parse(sql).diagnostics().size());
    }

    static void rules() throws Exception {
        Results.header(
                "SQL rule in a " + (Runtime.getRuntime().maxMemory() >> 20) + " MB heap", "Time", "Rows matched");
        try (EmbeddedSource engine = EmbeddedSource.builder().build()) {
            time("source1.\"GrossAmount\" > source2.\"GrossAmount\" * 0.95", 20_000, engine);
            time("source1.\"InvoiceNumber\" = source2.\"InvoiceNumber\"", 1_000_000, engine);
        }
    }

    private static void time(String condition, int rows, EmbeddedSource engine) throws Exception {
        Reconciliation matched = Invoices.of(rows, rows / 100).reconcile(Invoices.EXACT);
        List<Rule> rule = List.of(Rule.named("SQL").whenSql(condition).setTo(Status.MATCHED));
        Timing timing = Timing.of(() -> matched.apply(rule, engine).overview().reconciled());
        Results.row(
                "`" + condition + "`, " + TextGrid.count(rows) + " rows a side",
                timing,
                TextGrid.count(timing.answer()));
    }
}
