package dev.tieout.benchmarks;

import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.query.QuerySpec;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.Status;
import dev.tieout.table.internal.text.Wording;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Diagnostics, and SQL rules on the embedded engine. */
final class SqlSuites {
    private SqlSuites() {}

    static void diagnostics() throws Exception {
        List<String> ordinary = List.of(
                "L.AMOUNT_$",
                "L.NAME_$",
                "COALESCE(L.FEE_$, 0)",
                "ROUND(L.NET_$ * R.RATE, 2)",
                "CASE WHEN L.KIND = 'K$' THEN L.GROSS ELSE 0 END");
        List<String> dense = List.of("SUM(CASE WHEN L.KIND = 'K$' THEN ROUND(L.GROSS * R.RATE, 2) ELSE 0 END)");

        Results.header("Parse and diagnostics", "100 lines", "1,000 lines", "Growth");
        for (List<String> columns : List.of(ordinary, dense)) {
            Timing hundred = diagnose(columns, 100);
            Timing thousand = diagnose(columns, 1000);
            Results.row(
                    columns.equals(dense) ? "SUM of CASE of ROUND on every line" : "columns, calls and CASEs in turn",
                    hundred + (hundred.millis() < 5 ? " (under 5: met)" : " (under 5: **miss**)"),
                    thousand,
                    Results.atMost(thousand.over(hundred), 13));
        }
    }

    private static Timing diagnose(List<String> expressions, int lines) throws Exception {
        String columns = IntStream.range(0, lines - 4)
                .mapToObj(i -> ("  " + expressions.get(i % expressions.size()) + " AS \"Column $\",\n")
                        .replace("$", Integer.toString(i)))
                .collect(Collectors.joining());
        String sql = "SELECT\n" + columns
                + "  L.COUNTRY AS \"Country\"\nFROM LEDGER L JOIN RATES R ON R.CODE = L.CODE\nWHERE L.ISSUED >= :From GROUP BY ALL;";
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
                "`" + condition + "`, " + Wording.count(rows) + " rows a side", timing, Wording.count(timing.answer()));
    }
}
