package dev.tieout.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.file.internal.AtomicFile;
import dev.tieout.table.ColumnType;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WritingTest extends FileFixture {
    private static final List<String> PIECES = List.of(
            "=1+1",
            "@x",
            "</script>",
            "-",
            "+",
            "'",
            "\"",
            ",",
            ";",
            "|",
            "\t",
            "\n",
            "\r",
            " ",
            "é",
            "😀",
            "\u0001",
            "_x0041_",
            "7");

    @Test
    void rowsOfAnySizeKeepTheirOrderOnSeveralThreads() {
        List<String> memos = IntStream.range(0, 60_000)
                .mapToObj(row -> row % 10_000 == 1 ? "\"".repeat(1_500_000) : "memo " + row)
                .toList();
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        TableFile.writeCsv(
                new ColumnTable(List.of("Memo"), List.of(Column.of(ColumnType.TEXT, memos))),
                out,
                RunOptions.defaults().withThreads(3));

        List<String> lines = out.toString(UTF_8).lines().skip(1).toList();
        List<String> expected = memos.stream()
                .map(memo -> memo.startsWith("\"") ? "\"".repeat(2 * memo.length() + 2) : memo)
                .toList();
        assertThat(lines.equals(expected)).isTrue();
    }

    @Test
    void aSheetNameWithAnApostropheIsInNoFormula() throws IOException {
        Table table = load("a,b\nx,1\n").table();
        Path file = folder.resolve("out.xlsx");
        TableFile.writeXlsx(Map.of("Ana's", table, "Plain", table), file);
        try (ZipFile zip = new ZipFile(file.toFile())) {
            assertThat(new String(
                            zip.getInputStream(zip.getEntry("xl/workbook.xml")).readAllBytes(), UTF_8))
                    .contains("'Plain'!")
                    .doesNotContain("s'!");
        }
        assertThat(TableFile.read(file, DEFAULTS.sheet("Ana's"))).isEqualTo(table);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "tsv", "xlsx"})
    void randomTablesReadBack(String extension) {
        Random random = new Random(8);
        for (int round = 0; round < 40; round++) {
            Table.Builder builder = Table.builder()
                    .column("Key", ColumnType.TEXT)
                    .column("=Text", ColumnType.TEXT)
                    .column("Small", ColumnType.NUMBER)
                    .column("Wide", ColumnType.NUMBER)
                    .column("Day", ColumnType.DATE)
                    .column("Local", ColumnType.TIMESTAMP_NTZ)
                    .column("Zoned", ColumnType.TIMESTAMP_TZ)
                    .column("Paid", ColumnType.BOOLEAN);
            int rows = round == 0 ? 3000 : 1 + random.nextInt(6);
            for (int row = 0; row < rows; row++) {
                Object[] cells = randomRow(random);
                for (int i = 1; i < cells.length && row > 0; i++) {
                    cells[i] = random.nextInt(4) == 0 ? null : cells[i];
                }
                builder.row(cells);
            }
            Path file = folder.resolve("out." + extension);
            TableFile.write(builder.build(), file);
            assertThat(TableFile.load(file, DEFAULTS).table()).isEqualTo(builder.build());
        }
    }

    private static Object[] randomRow(Random random) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(4), 0, PIECES.size()).forEach(i -> text.append(PIECES.get(i)));
        LocalDate day = LocalDate.ofEpochDay(random.nextInt(100_000) - 50_000);
        LocalDateTime time =
                day.atStartOfDay().plusNanos(random.nextInt(86_400_000) * 1_000_000L + (random.nextBoolean() ? 0 : 1));
        return new Object[] {
            "K" + random.nextInt(100),
            text + "z ",
            BigDecimal.valueOf(random.nextInt(20_000) - 10_000, 3),
            new BigDecimal(new BigInteger(1 + random.nextInt(100), random), random.nextInt(8)),
            day,
            time,
            Instant.ofEpochMilli(random.nextLong() >> 22),
            random.nextBoolean()
        };
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "xlsx"})
    void floatsReadBackWhenDeclared(String extension) {
        Table table = Table.builder()
                .column("f", ColumnType.FLOAT)
                .row(0.1 + 0.2)
                .row(Double.NaN)
                .row(1e300)
                .row(1.5)
                .build();
        Path file = folder.resolve("out." + extension);
        TableFile.write(table, file);
        assertThat(TableFile.read(file, DEFAULTS.columnType("f", ColumnType.FLOAT)))
                .isEqualTo(table);
    }

    @Test
    void csvIsPlainAndRunsNothing() {
        Table table = Table.builder()
                .column("Text", ColumnType.TEXT)
                .column("Amount", ColumnType.NUMBER)
                .column("Day", ColumnType.DATE)
                .row("=1+1", new BigDecimal("-1E+3"), LocalDate.of(2026, 1, 2))
                .row("@x", null, null)
                .row("a;=b", 1, null)
                .row("</script>", 2, null)
                .build();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        TableFile.writeCsv(table, out);
        assertThat(out.toString(UTF_8)).isEqualTo("""
                Text,Amount,Day
                '=1+1,-1000,2026-01-02
                '@x,,
                "a;=b",1,
                </script>,2,
                """);
    }

    @Test
    void sheetsAreNamedTypedFrozenAndFiltered() throws IOException {
        Table rows = Table.builder()
                .column("Text", ColumnType.TEXT)
                .column("Amount", ColumnType.NUMBER)
                .row("=1+1", 12)
                .row("</script>", 9007199254740993L)
                .build();
        Table codes =
                Table.builder().column("Code", ColumnType.TEXT).row("1001").build();
        Map<String, Table> sheets = new LinkedHashMap<>();
        sheets.put("Rows", rows);
        sheets.put("R&D", codes);
        Path file = folder.resolve("out.xlsx");
        TableFile.writeXlsx(sheets, file);
        try (ZipFile zip = new ZipFile(file.toFile())) {
            assertThat(new String(
                            zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml"))
                                    .readAllBytes(),
                            UTF_8))
                    .contains("state=\"frozen\"", "<autoFilter ref=\"A1:B3\"", "<v>12</v>")
                    .contains("<t>=1+1</t>", "<t>9007199254740993</t>")
                    .doesNotContain("<f>", "</script>");
        }
        assertThat(TableFile.read(file, DEFAULTS.sheet("Rows"))).isEqualTo(rows);
        assertThat(TableFile.read(file, DEFAULTS.sheet("R&D"))).isEqualTo(codes);
    }

    @Test
    void whatASheetCannotHoldIsRefusedBeforeAByteIsWritten() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (int rows : new int[] {1_048_576, 1_048_577}) {
            Table tall = new ColumnTable(List.of("n"), List.of(Column.ofNulls(ColumnType.NUMBER, rows)));
            assertThatThrownBy(() -> TableFile.writeXlsx(Map.of("Rows", tall), out))
                    .hasMessageContaining("1,048,576");
        }
        Table wordy = Table.builder()
                .column("t", ColumnType.TEXT)
                .row("x".repeat(32_768))
                .build();
        assertThatThrownBy(() -> TableFile.writeXlsx(Map.of("Rows", wordy), out))
                .hasMessageContaining("32,767");
        assertThatThrownBy(() -> TableFile.writeXlsx(Map.of("a/b", wordy), out)).hasMessageContaining("\"a/b\"");
        assertThat(out.size()).isZero();
    }

    @Test
    void aFailedWriteLeavesTheEarlierFile() {
        Path file = file("earlier");
        assertThatThrownBy(() -> AtomicFile.write(file, out -> {
                    out.write(new byte[200_000]);
                    throw new IOException("No space left on device");
                }))
                .hasMessageContainingAll("in.csv", "No space left");
        assertThat(file).hasContent("earlier");
        assertThat(folder.toFile().list()).containsExactly("in.csv");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void replacingKeepsPermissionsAndLinks() throws IOException {
        Path file = Files.setPosixFilePermissions(file("earlier"), PosixFilePermissions.fromString("rw-------"));
        AtomicFile.write(Files.createSymbolicLink(folder.resolve("link.csv"), file), out -> out.write('x'));
        assertThat(file).hasContent("x");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }
}
