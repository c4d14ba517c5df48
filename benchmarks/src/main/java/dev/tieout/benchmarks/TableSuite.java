package dev.tieout.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.check.DataDiffCheck;
import dev.tieout.file.TableFile;
import dev.tieout.filter.Field;
import dev.tieout.report.Report;
import dev.tieout.report.Sort;
import dev.tieout.table.Table;
import dev.tieout.table.internal.text.Wording;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Work on exports that are in memory, beside DuckDB and Polars. Each makes its result as a table of its own. */
final class TableSuite {
    private static final String REFERENCE = "FT \\d{4}[A-Z]/(\\d+)";

    private enum Work {
        DIFF("keyed diff", 2),
        EXTRACT("withExtracted", 1),
        PAGE("filter, sort and take 50", 1);

        final String label;
        final double target;

        Work(String label, double target) {
            this.label = label;
            this.target = target;
        }

        Table on(List<Table> sides) {
            Table left = sides.get(0);
            return switch (this) {
                case DIFF ->
                    DataDiffCheck.between("A", "B")
                            .byKey("InvoiceNumber")
                            .run(left, sides.get(1))
                            .values();
                case EXTRACT -> left.withExtracted("Found", "Memo", REFERENCE);
                case PAGE ->
                    Report.of(left)
                            .filter(Field.of("InvoiceDate").isAtLeast(LocalDate.of(2026, 7, 1)))
                            .sortBy(Sort.descending("GrossAmount"))
                            .page(1, 50)
                            .table();
            };
        }

        /** Returns what the peers must agree on: the changed rows, the references found, or the page's total. */
        long figure(Table result) {
            return switch (this) {
                case DIFF ->
                    result.rows().stream()
                            .filter(row -> Objects.equals(row.text("Change"), "CHANGED"))
                            .map(row -> row.text("InvoiceNumber"))
                            .distinct()
                            .count();
                case EXTRACT -> result.filter(row -> row.text("Found") != null).rowCount();
                case PAGE -> result.sum("GrossAmount").longValue();
            };
        }

        /** The peers' diff is a plain join, which overlooks a surplus copy of a row. */
        String sql(int columns) {
            return switch (this) {
                case DIFF ->
                    "SELECT a, b FROM a_file a FULL JOIN b_file b USING (c0) WHERE "
                            + IntStream.range(1, columns)
                                    .mapToObj(i -> "a.c" + i + " IS DISTINCT FROM b.c" + i)
                                    .collect(Collectors.joining(" OR "));
                case EXTRACT -> "SELECT regexp_extract(c4, '" + REFERENCE + "', 1) AS found FROM a_file";
                case PAGE -> "FROM a_file WHERE c2 >= DATE '2026-07-01' ORDER BY c3 DESC LIMIT 50";
            };
        }

        String sqlFigure() {
            return switch (this) {
                case DIFF -> "count(DISTINCT a.c0) FILTER (b.c0 IS NOT NULL)";
                case EXTRACT -> "count(nullif(found, ''))";
                case PAGE -> "floor(sum(c3))::BIGINT";
            };
        }
    }

    private TableSuite() {}

    /** Prints the time of the first call in this JVM. The arguments are the work and the folder. */
    public static void main(String[] args) throws Exception {
        List<Table> sides = read(Path.of(args[1]));
        System.out.println(
                Timing.once(() -> Work.valueOf(args[0]).on(sides).rowCount()).millis());
    }

    private static List<Table> read(Path folder) {
        return TableFile.readAll(folder.resolve("left.csv"), folder.resolve("right.csv"));
    }

    static void run() throws Exception {
        Results.header("Work", "Columns", "Rows", "Tieout's first call", "Tieout", "DuckDB", "Polars", "Speed");
        compare(1_000_000, 12, Work.values());
        compare(1_000_000, 5, Work.DIFF);
        compare(250_000, 40, Work.DIFF, Work.PAGE);
        compare(1_000, 12, Work.values());
    }

    private static void compare(int rows, int columns, Work... works) throws Exception {
        Path folder = Exports.files(rows, columns);
        List<Table> sides = read(folder);
        List<String> types = Exports.sqlTypes(columns);
        try (DuckDbPeer peer = new DuckDbPeer()) {
            peer.loadExport("a", folder.resolve("left.csv"), types);
            peer.loadExport("b", folder.resolve("right.csv"), types);
            for (Work work : works) {
                Timing tieout =
                        new Timing(Timing.of(() -> work.on(sides).rowCount()).millis(), work.figure(work.on(sides)));
                Timing duckDb = new Timing(
                                Timing.of(() -> peer.keep(work.sql(columns))).millis(), peer.ofKept(work.sqlFigure()))
                        .agreeing(tieout, 0);
                Optional<List<String>> python =
                        Processes.python("table", work.name(), folder.toString(), String.join(" ", types));
                Timing polars =
                        python.isEmpty() ? null : Processes.timing(python.get()).agreeing(tieout, 0);
                boolean againstDuckDb = work == Work.EXTRACT || polars == null || duckDb.over(polars) < 1;
                Results.row(
                        work.label,
                        columns,
                        Wording.count(rows),
                        Processes.firstCall(TableSuite.class, work.name(), folder.toString()),
                        tieout,
                        duckDb,
                        requireNonNullElse(polars, "not run"),
                        Results.atLeast((againstDuckDb ? duckDb : requireNonNull(polars)).over(tieout), work.target)
                                + (againstDuckDb ? " of DuckDB" : " of Polars"));
            }
        }
    }
}
