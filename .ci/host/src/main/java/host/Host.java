package host;

import dev.tieout.check.Aggregate;
import dev.tieout.check.AggregationComparisonCheck;
import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.file.TableFile;
import dev.tieout.publish.Measure;
import dev.tieout.publish.PublishGate;
import dev.tieout.publish.Question;
import dev.tieout.query.QuerySpec;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.Status;
import dev.tieout.report.Report;
import dev.tieout.store.Store;
import dev.tieout.table.Table;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;

/**
 * Runs a cross-check, a rule, an aggregation comparison and a gated answer, each of which throws unless it holds. It
 * keeps and reports the result in the folder that it is given.
 */
public final class Host {
    record Sale(String ref, BigDecimal amount, LocalDate sold) {}

    public static void main(String[] args) {
        LocalDate day = LocalDate.of(2026, 1, 15);
        Sale first = new Sale("A", new BigDecimal("10.00"), day);
        try (EmbeddedSource source = EmbeddedSource.builder()
                .table("SALES", Table.ofRecords(List.of(first, new Sale("B", new BigDecimal("20.00"), day))))
                .table("BANK", Table.ofRecords(List.of(first, new Sale("B", new BigDecimal("19.50"), day))))
                .build()) {
            QuerySpec query = QuerySpec.parse("""
                    SELECT REF AS "Ref", AMOUNT AS "Amount" FROM SALES;
                    SELECT REF AS "Ref", AMOUNT AS "Amount" FROM BANK;
                    #[MATCH] "Ref" = "Ref", "Amount" = "Amount";""");
            Reconciliation result = Reconciliation.run(query, source);
            Rule fees = Rule.named("Fees")
                    .onlyOpen()
                    .whenSql("source1.\"Ref\" = source2.\"Ref\" AND ABS(source1.\"Amount\" - source2.\"Amount\") <= 1")
                    .setTo(Status.MATCHED);
            result.apply(List.of(fees), source).requireReconciled();

            AggregationComparisonCheck.that(Aggregate.of("SUM(AMOUNT)").from("SALES"))
                    .isGreaterThan(Aggregate.of("SUM(AMOUNT)").from("BANK"))
                    .run(source)
                    .requirePassed();

            Measure sales = Measure.named("Sales").from("SALES", "REF").sum("AMOUNT").covering("SOLD", day, day);
            Question question = Question.between(day, day)
                    .answeredBy("SELECT SUM(AMOUNT) AS \"Value\", COUNT(*) AS \"Items\" FROM SALES");
            Table answer = PublishGate.of(sales).answer(question, source).requirePublished().rows();
            System.out.println(result.overview().unreconciled() + " were Open, sales are " + answer.value(0, "Value"));
            Configuration.check();
            result.suggestions();
            keep(result, Path.of(args[0]));
        }
    }

    private static void keep(Reconciliation result, Path folder) {
        try (Store store = Store.open(folder.resolve("host.db"))) {
            store.reconciliations().save("sales", result);
            Report report = Report.of(store.reconciliations().load("sales"));
            List.of("csv", "json", "xlsx", "html").forEach(format -> report.write(folder.resolve("sales." + format)));
        }
        Table written = TableFile.read(folder.resolve("sales.csv"));
        TableFile.write(written, folder.resolve("rows.xlsx"));
        System.out.println(TableFile.read(folder.resolve("rows.xlsx")).rowCount() + " rows were reported");
    }
}
