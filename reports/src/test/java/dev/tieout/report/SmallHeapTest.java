package dev.tieout.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.match.MatchSpec;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.testing.Jvm;
import java.io.OutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class SmallHeapTest {
    private static final int ROWS_A_SIDE = 150_000;

    @Test
    void jsonStreamsRowsThatDoNotFitTheHeapAsATable() throws Exception {
        Process process = Jvm.running(SmallHeapTest.class, List.of("-Xmx96m", "-XX:+ExitOnOutOfMemoryError"))
                .start();

        assertThat(process.inputReader(UTF_8).lines()).containsSubsequence("JSON written", "LIMIT_EXCEEDED");
        assertThat(process.waitFor()).isZero();
    }

    /** Every row is Open, with an explanation that quotes two long texts. */
    public static void main(String[] args) {
        Report report = Report.of(
                Reconciliation.of(side("a"), side("b"), MatchSpec.on("Key").and("Text")));
        report.write(OutputStream.nullOutputStream(), ReportFormat.JSON);
        System.out.println("JSON written");
        try {
            report.annotated();
        } catch (TieoutException e) {
            System.out.println(e.code());
        }
    }

    private static Table side(String letter) {
        return Samples.numbered(0, ROWS_A_SIDE).withColumn("Text", ColumnType.TEXT, row -> letter.repeat(50));
    }
}
