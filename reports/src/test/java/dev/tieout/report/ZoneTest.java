package dev.tieout.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.check.CheckSuite;
import dev.tieout.check.DataDiffCheck;
import dev.tieout.check.SuiteResult;
import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.publish.Answer;
import dev.tieout.publish.Measure;
import dev.tieout.publish.PublishGate;
import dev.tieout.publish.Question;
import dev.tieout.query.QuerySpec;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZoneTest {
    @TempDir
    private Path folder;

    @Test
    void everyReportOfARunNamesItsZones() throws IOException {
        LocalDate day = LocalDate.of(2026, 1, 1);
        Table sales = Table.builder()
                .column("ID", ColumnType.NUMBER)
                .column("SOLD", ColumnType.DATE)
                .row(1, day)
                .build();
        try (EmbeddedSource tokyo = EmbeddedSource.builder()
                        .zone(ZoneId.of("Asia/Tokyo"))
                        .table("SALES", sales)
                        .build();
                EmbeddedSource utc =
                        EmbeddedSource.builder().table("SALES", sales).build()) {
            Answer answer = PublishGate.of(
                            Measure.named("Sales").from("SALES", "ID").count().covering("SOLD", day, day))
                    .answer(Question.between(day, day).answeredBy("SELECT 1"), tokyo);
            SuiteResult suite = CheckSuite.named("Both")
                    .with(DataDiffCheck.between("SALES", "SALES"))
                    .run(tokyo, utc);
            QuerySpec query = QuerySpec.parse("SELECT 1 AS \"A\"; SELECT 1 AS \"B\"; #[MATCH] \"A\" = \"B\"");

            assertThat(json(Report.of(answer))).contains("Time zone", "\"Asia/Tokyo\"");
            assertThat(json(Report.of(suite))).contains("\"Asia/Tokyo and UTC\"");
            assertThat(json(Report.of(Reconciliation.run(query, utc, tokyo)))).contains("\"UTC and Asia/Tokyo\"");
        }
    }

    private String json(Report report) throws IOException {
        Path file = folder.resolve("report.json");
        report.write(file);
        return Files.readString(file);
    }
}
