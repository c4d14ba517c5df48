package dev.tieout.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.match.MatchSpec;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.testing.Jvm;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

class SmallHeapTest {
    @Test
    void workThatOutgrowsTheHeapIsRefused() throws IOException {
        Process process = Jvm.running(SmallHeapTest.class, List.of("-Xmx24m", "-XX:+ExitOnOutOfMemoryError"))
                .start();
        assertThat(process.inputReader(StandardCharsets.UTF_8).lines())
                .containsExactly("LIMIT_EXCEEDED", "LIMIT_EXCEEDED");
    }

    /** The rows fit, but the objects of these two jobs do not. */
    public static void main(String[] args) {
        Table.Builder rows = Table.builder().column("A", ColumnType.NUMBER).column("B", ColumnType.NUMBER);
        for (int row = 0; row < 120_000; row++) {
            rows.row(row, -1 - row);
        }
        Table table = rows.build();
        for (Runnable job : List.<Runnable>of(
                () -> Reconciliation.of(table, table, MatchSpec.on("A").andSubsets("B", 2)),
                () -> Reconciliation.of(table, table, MatchSpec.on("A", "B")).suggestions())) {
            try {
                job.run();
            } catch (TieoutException e) {
                System.out.println(e.code());
            }
        }
    }
}
