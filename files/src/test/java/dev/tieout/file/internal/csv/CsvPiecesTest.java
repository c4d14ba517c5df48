package dev.tieout.file.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.file.FileContent;
import dev.tieout.file.ReadOptions;
import dev.tieout.file.TableFile;
import dev.tieout.file.internal.ColumnNotes;
import dev.tieout.file.internal.layout.CellGrid;
import dev.tieout.file.internal.layout.GridTable;
import dev.tieout.file.internal.read.FileRead;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Job;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvPiecesTest {
    /** The cells that a column may have. The later ones of each kind are rare, and spoil its plain form. */
    private static final List<List<String>> KINDS = List.of(
            List.of("12", "7", "-3", "", "1.50", "007", "N/A"),
            List.of("12", "7", "100", "", "\"1,5\"", "\"1,234\""),
            List.of("2026-01-31", "2026-02-01", "", "2025-12-12", "2026-01-31 10:00", "Total"),
            List.of("01/02/2026", "03/04/2026", "", "12/11/2026", "01/13/2026", "31/01/2026"),
            List.of("2026-01-31T10:00:00.000", "2026-01-31T10:00:00.250", "", "1969-12-31T23:59:59.999", "-"),
            List.of("", "", "", "", "5", "x"),
            List.of("\"a\nb\"", "\"1,2\r\n3,4\n\"", "Müller", "\"\"\"\n\"\"\"", "'=1", "5\" pipe", "\"\r\""),
            List.of("plain", "\"x, y\"", " ", "\"\n\n\"", "\"open", "\"shut\" not", "one,more"));

    @Property(tries = 1500, seed = "25")
    void piecesReadAsTheWholeDoes(
            @ForAll long seed,
            @ForAll @IntRange(min = 40, max = 600) int pieceBytes,
            @ForAll @IntRange(min = 2, max = 4) int threads)
            throws IOException {
        Path file = Files.writeString(Files.createTempFile("pieces", ".csv"), text(new Random(seed)));
        try {
            assertThat(outcome(file, pieceBytes, threads)).isEqualTo(outcome(file, 0, 1));
        } finally {
            Files.delete(file);
        }
    }

    @Test
    void quotedLineBreaksDoNotEndTheAttempt(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("in.csv"), "k,v\n" + "1,\"a\n2,\"\"b\"\"\r\nc\"\r\n".repeat(500));
        for (int pieceBytes = 30; pieceBytes < 70; pieceBytes++) {
            CountingSink sink = new CountingSink();
            assertThat(grid(file, pieceBytes, 1).scanInPieces(sink)).isTrue();
            assertThat(sink.fullRows).isEqualTo(501);
        }
    }

    @Test
    void aLargeFileIsTheSameOnAnyNumberOfThreads(@TempDir Path folder) throws IOException {
        StringBuilder text = new StringBuilder("Ref,Memo,Amount\n");
        for (int row = 0; row < 150_000; row++) {
            text.append("R")
                    .append(row)
                    .append(",\"Söhne\nand sons\",")
                    .append(row % 997)
                    .append(".50\n");
        }
        Path file = Files.writeString(folder.resolve("in.csv"), text);
        assertThat(CsvPieces.pieceBytes(Files.size(file))).isPositive();
        Table whole = read(file, RunOptions.defaults().withThreads(1));

        for (RunOptions run : List.of(
                RunOptions.defaults().withThreads(3),
                RunOptions.defaults().withThreads(3).withExecutor(never -> {}),
                RunOptions.defaults().withThreads(3).withExecutor(Runnable::run))) {
            Table pieced = read(file, run);
            assertThat(pieced).isEqualTo(whole);
            assertThat(pieced.files()).hasSize(1).isEqualTo(whole.files());
        }
        assertThatThrownBy(() -> read(
                        file,
                        RunOptions.defaults()
                                .withThreads(3)
                                .withExecutor(never -> {})
                                .withProgress(progress -> Thread.currentThread().interrupt())))
                .isInstanceOfSatisfying(
                        TieoutException.class, e -> assertThat(e.code()).isEqualTo(Code.CANCELLED));
        assertThat(Thread.interrupted()).isTrue();

        Files.write(file, "R,\"Söhne\",1.50\n".getBytes(StandardCharsets.ISO_8859_1), StandardOpenOption.APPEND);
        ReadOptions utf8 = ReadOptions.defaults().charset(UTF_8);
        assertThatThrownBy(() -> TableFile.loadAll(
                        List.of(file), List.of(utf8), RunOptions.defaults().withThreads(3)))
                .hasMessageContaining("bytes that are not UTF-8");
    }

    @Test
    void columnsThatAreTypedSideBySideReportInTheirOrder(@TempDir Path folder) throws IOException {
        RunOptions run = RunOptions.defaults().withThreads(4);
        String rows = "A,B,C,D\n" + "$1.50,N/A,1.000,2.000\n$2.25,7,3.000,4.000\n".repeat(10_000);
        Path file = Files.writeString(folder.resolve("in.csv"), rows);

        assertThatThrownBy(() -> read(file, run)).hasMessageContaining("column \"C\"");
        ReadOptions points = ReadOptions.defaults().decimalMark('.');
        assertThat(TableFile.loadAll(List.of(file), List.of(points), run).get(0).notices())
                .satisfiesExactly(
                        first -> assertThat(first).contains("\"A\" was read as numbers, without $"),
                        second -> assertThat(second).contains("\"B\" has \"N/A\""));
    }

    private static Table read(Path file, RunOptions run) {
        return TableFile.loadAll(List.of(file), List.of(ReadOptions.defaults()), run)
                .get(0)
                .table();
    }

    private static String text(Random random) {
        List<List<String>> kinds = Stream.generate(() -> KINDS.get(random.nextInt(KINDS.size())))
                .limit(random.nextInt(2, 5))
                .toList();
        String header =
                IntStream.range(0, kinds.size()).mapToObj(i -> "Col" + i).collect(Collectors.joining(","));
        List<String> breaks = List.of(List.of("\n"), List.of("\r\n"), List.of("\n", "\r\n", "\r"))
                .get(random.nextInt(3));
        List<String> lines = new ArrayList<>(List.of(List.<String>of(), List.of("sep=,"), List.of("A title", ""))
                .get(random.nextInt(3)));
        lines.add(header);
        for (int rows = random.nextInt(120); rows > 0; rows--) {
            int odd = random.nextInt(60);
            lines.add(
                    odd < 3
                            ? List.of("", header, ",").get(odd)
                            : kinds.stream()
                                    .limit(odd == 3 ? 1 : kinds.size())
                                    .map(cells -> cells.get(random.nextInt(random.nextInt(25) == 0 ? cells.size() : 4)))
                                    .collect(Collectors.joining(",")));
        }
        String text = lines.stream()
                .map(line -> line + breaks.get(random.nextInt(breaks.size())))
                .collect(Collectors.joining());
        return random.nextBoolean() ? text : text.stripTrailing();
    }

    /** Returns all that a reader can see: types, values, lines and notices, or the error. */
    private static List<Object> outcome(Path file, int pieceBytes, int threads) throws IOException {
        try {
            CsvGrid grid = grid(file, pieceBytes, threads);
            FileContent content = GridTable.read(grid, grid.reading());
            List<Object> seen = new ArrayList<>(grid.reading().notices());
            for (Column column : ColumnTable.of(content.table()).columns()) {
                seen.add(column.type());
                IntStream.range(0, column.size())
                        .forEach(row -> seen.add(content.lines().applyAsInt(row) + " " + column.text(row)));
            }
            return seen;
        } catch (TieoutException e) {
            return List.of(e.code() + " " + e.getMessage());
        }
    }

    private static CsvGrid grid(Path file, int pieceBytes, int threads) throws IOException {
        Job job = Job.start(RunOptions.defaults().withThreads(threads));
        CsvGrid grid =
                CsvGrid.of(new FileRead("in.csv", file, ReadOptions.defaults(), ColumnNotes.none(), job, threads));
        return new CsvGrid(grid.text(), grid.dialect(), grid.expectedRows(), pieceBytes, grid.reading());
    }

    private static final class CountingSink implements CellGrid.Whole, CellGrid.Part {
        int fullRows;

        @Override
        public void cell(int column, byte[] bytes, int from, int to) {}

        @Override
        public void numberCell(int column, byte[] bytes) {}

        @Override
        public boolean endRow(int row, int cells) {
            fullRows += cells == 2 ? 1 : 0;
            return true;
        }

        @Override
        public int headerRow() {
            return 1;
        }

        @Override
        public CellGrid.Part newPart() {
            return this;
        }

        @Override
        public void handOver(int rowsBefore) {}
    }
}
