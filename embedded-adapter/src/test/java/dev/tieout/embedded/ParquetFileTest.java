package dev.tieout.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.query.QuerySpec;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException.Code;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 3, 300_000})
    void readsWhatSelectingEverythingGives(int rows) throws SQLException {
        Path file = ParquetFiles.write(folder.resolve("all.parquet"), """
                SELECT i, (i / 7)::DECIMAL(38, 4) AS amount, nullif('a text of row ' || i % 5, 'a text of row 1') AS memo,
                    DATE '2026-01-01' + i::INT AS booked, TIMESTAMP '2026-01-01' + to_microseconds(i) AS posted,
                    to_timestamp(i) AS instant, 0.1::FLOAT AS rate, i % 2 = 0 AS even, 'ab'::BLOB AS bytes,
                    CASE WHEN i < 3 THEN TIME '01:02:03.5' END AS clock, CASE WHEN i < 3 THEN [i, 1] END AS nested
                FROM range(""" + rows + ") t(i)");

        Table table = ParquetFile.read(file);

        try (EmbeddedSource source = EmbeddedSource.builder().table("T", file).build()) {
            assertThat(table).isEqualTo(QuerySpec.parse("SELECT * FROM t").run(source));
            assertThat(table.files()).isEqualTo(source.files());
        }
        assertThat(table.rowCount()).isEqualTo(rows);
        assertThat(table.name()).contains("all.parquet");
    }

    @Test
    void refusesWhatItCannotRead() throws IOException, SQLException {
        Path damaged = ParquetFiles.write(
                folder.resolve("damaged.parquet"), "SELECT md5(i::TEXT) AS t FROM range(300000) t(i)");
        byte[] bytes = Files.readAllBytes(damaged);
        Arrays.fill(bytes, bytes.length / 2, bytes.length * 9 / 10, (byte) -1);
        Files.write(damaged, bytes);
        for (Path file : List.of(
                damaged, folder.resolve("absent.parquet"), Files.writeString(folder.resolve("a.csv"), "a\n1\n"))) {
            assertThatThrownBy(() -> ParquetFile.read(file))
                    .hasMessageContaining(file.toString())
                    .hasFieldOrPropertyWithValue("code", Code.FILE_ERROR);
        }
        Path intervals = ParquetFiles.write(folder.resolve("span.parquet"), "SELECT INTERVAL 1 DAY AS span");
        assertThatThrownBy(() -> ParquetFile.read(intervals))
                .hasMessageContaining("The column \"span\"")
                .hasFieldOrPropertyWithValue("code", Code.UNSUPPORTED);
    }
}
