package dev.tieout.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.source.Dialect;
import dev.tieout.source.GuardedSql;
import dev.tieout.table.ColumnType;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException.Code;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Results of many chunks come out of DuckDB as they went in. */
class ResultsTest {
    private static final List<RunOptions> THREADS = List.of(
            RunOptions.defaults().withThreads(1),
            RunOptions.defaults().withThreads(2),
            RunOptions.defaults().withThreads(2).withExecutor(neverRun -> {}),
            RunOptions.defaults().withThreads(2).withExecutor(Runnable::run));

    private static Table run(String sql, Table table, RunOptions options) {
        return Engine.SOURCE
                .execute(GuardedSql.of(sql, Dialect.SNOWFLAKE), Map.of("t", table), options)
                .table();
    }

    /** A rare value is in some chunks only, which then differ in scale or width from the others. */
    @Property(seed = "25", tries = 12)
    void everyCellSurvives(@ForAll long seed) {
        Random random = new Random(seed);
        int rows = random.nextBoolean() ? random.nextInt(3_000) : random.nextInt(40_000, 70_000);
        Table.Builder builder = Table.builder()
                .column("N", ColumnType.NUMBER)
                .column("T", ColumnType.TEXT)
                .column("A", ColumnType.NUMBER)
                .column("S", ColumnType.TIMESTAMP_NTZ)
                .column("D", ColumnType.DATE)
                .column("F", ColumnType.FLOAT)
                .column("B", ColumnType.BOOLEAN);
        for (int row = 0; row < rows; row++) {
            String text =
                    (row + "é\0").repeat(random.nextInt(isRare(random) ? 40_000 : 4)) + "x".repeat(random.nextInt(14));
            LocalDateTime time = LocalDateTime.of(isRare(random) ? 9999 : random.nextInt(1900, 2100), 1, 1, 0, 0)
                    .plusNanos(isRare(random) ? (long) Math.pow(1000, random.nextInt(3)) : 0);
            builder.row(Stream.of(
                            row,
                            text,
                            BigDecimal.valueOf(random.nextLong(), 2)
                                    .multiply(BigDecimal.valueOf(isRare(random) ? 99 : 1)),
                            time,
                            time.toLocalDate(),
                            random.nextGaussian(),
                            random.nextBoolean())
                    .map(cell -> cell instanceof Integer || random.nextInt(9) > 0 ? cell : null)
                    .toArray());
        }
        Table table = builder.build();
        RunOptions options = THREADS.get(random.nextInt(THREADS.size()));

        // A subquery makes the cells pass through DuckDB, and a sort scatters the texts there.
        for (String sql : List.of(
                "SELECT * FROM t",
                "SELECT * FROM (SELECT * FROM t)",
                "SELECT * FROM (SELECT * FROM t ORDER BY f LIMIT 100000) ORDER BY n")) {
            assertThat(run(sql, table, options)).as(sql).isEqualTo(table);
        }
        assertThat(run("SELECT * FROM (SELECT * FROM t) WHERE n < 0", table, options))
                .isEqualTo(table.head(0));
    }

    private static boolean isRare(Random random) {
        return random.nextInt(20_000) == 0;
    }

    @Test
    void aResultOverTheMemoryLimitIsRefusedOnAnyThread() {
        Table one = Table.builder().column("N", ColumnType.NUMBER).row(1).build();
        String sql = "SELECT 'a text of some length ' || SEQ4() AS t FROM TABLE(GENERATOR(ROWCOUNT => 2000000))";
        for (RunOptions options : THREADS) {
            assertThatThrownBy(() -> run(sql, one, options.withMemoryLimit(16 << 20)))
                    .hasFieldOrPropertyWithValue("code", Code.LIMIT_EXCEEDED);
        }
    }
}
