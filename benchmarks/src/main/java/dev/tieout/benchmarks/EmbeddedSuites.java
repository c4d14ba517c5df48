package dev.tieout.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.embedded.ParquetFile;
import dev.tieout.query.QuerySpec;
import dev.tieout.table.internal.text.Wording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The embedded engine beside the DuckDB that it is built on, and Polars. */
final class EmbeddedSuites {
    private static final int ROWS = 1_000_000;

    private static final String EVERYTHING = "SELECT * FROM EXPORT";

    /** Each is as valid for DuckDB as for Snowflake. DuckDB divides in doubles, so only the counts of rows must agree. */
    private static final Map<String, String> QUERIES = new TreeMap<>(Map.of(
            "SUM of ROUND",
            "SELECT SUM(ROUND(GrossAmount * 19 / 119, 2)) AS Tax FROM EXPORT",
            "QUALIFY, the latest of 1,000 partitions",
            first("Bucket", "PostedAt"),
            "QUALIFY, each customer's largest",
            first("Customer", "GrossAmount")));

    private EmbeddedSuites() {}

    private static String first(String partition, String order) {
        return "SELECT InvoiceNumber, GrossAmount FROM EXPORT QUALIFY ROW_NUMBER() OVER (PARTITION BY " + partition
                + " ORDER BY " + order + " DESC) = 1";
    }

    static void run() throws Exception {
        parquet();
        System.out.println();
        queries();
        System.out.println();
        firstCall();
    }

    /** Tieout starts an engine, takes the file's SHA-256, and ends with every cell in the Java heap. The peers only read. */
    static void parquet() throws Exception {
        Results.header(
                "Parquet to a Table, 1M rows",
                "A source and `SELECT *`",
                "`ParquetFile.read`",
                "DuckDB, into a table of its own",
                "Polars");
        for (int columns : List.of(5, 12, 40)) {
            Path file = parquetFile(ROWS, columns);
            Timing tieout = Timing.of(() -> runOnce(file, EVERYTHING));
            Timing duckDb = Timing.of(() -> {
                try (DuckDbPeer peer = new DuckDbPeer()) {
                    return peer.loadParquet("EXPORT", file);
                }
            });
            Optional<List<String>> python = Processes.python("parquet", file.toString());
            Results.row(
                    columns + " columns",
                    tieout,
                    Timing.of(() -> ParquetFile.read(file).rowCount()).agreeing(tieout, 0),
                    duckDb.agreeing(tieout, 0),
                    python.isEmpty()
                            ? "not run"
                            : new Timing(Double.parseDouble(Processes.output(python.get())), ROWS));
        }
    }

    static void queries() throws Exception {
        Results.header("Query", "Rows", "DuckDB", "On a Parquet file", "Ratio", "On a Table", "Ratio");
        for (int rows : List.of(1_000, ROWS)) {
            Path file = withBuckets(parquetFile(rows, 12));
            try (DuckDbPeer peer = new DuckDbPeer();
                    EmbeddedSource onFile =
                            EmbeddedSource.builder().table("EXPORT", file).build();
                    EmbeddedSource onTable = EmbeddedSource.builder()
                            .table("EXPORT", QuerySpec.parse(EVERYTHING).run(onFile))
                            .build()) {
                peer.loadParquet("EXPORT", file);
                for (Map.Entry<String, String> query : QUERIES.entrySet()) {
                    Timing raw = Timing.of(() -> peer.fetch(query.getValue()));
                    List<Object> line = new ArrayList<>(List.of(query.getKey(), Wording.count(rows), raw));
                    for (EmbeddedSource source : List.of(onFile, onTable)) {
                        Timing own = Timing.of(() -> QuerySpec.parse(query.getValue())
                                        .run(source)
                                        .rowCount())
                                .agreeing(raw, 0);
                        line.addAll(List.of(own, Results.atMost(own.over(raw), 3)));
                    }
                    Results.row(line.toArray());
                }
            }
        }
    }

    /** Both figures are from starting an engine to closing it. */
    static void firstCall() throws Exception {
        Results.header("An engine and one query", "First call in a JVM", "Steady state");
        for (int rows : List.of(1_000, ROWS)) {
            Path file = parquetFile(rows, 12);
            for (String sql : List.of(requireNonNull(QUERIES.get("SUM of ROUND")), EVERYTHING)) {

                Results.row(
                        "`" + sql + "`, " + Wording.count(rows) + " rows",
                        Processes.firstCall(FirstCall.class, file.toString(), sql),
                        Timing.of(() -> runOnce(file, sql)));
            }
        }
    }

    private static long runOnce(Path file, String sql) {
        try (EmbeddedSource source =
                EmbeddedSource.builder().table("EXPORT", file).build()) {
            return QuerySpec.parse(sql).run(source).rowCount();
        }
    }

    /** Returns an export's left side as DuckDB writes it, with amounts as DECIMAL(18, 2). */
    private static Path parquetFile(int rows, int columns) throws IOException, SQLException {
        Path folder = Exports.files(rows, columns);
        Path file = folder.resolve("left.parquet");
        if (!Files.exists(file)) {
            try (DuckDbPeer writer = new DuckDbPeer()) {
                writer.writeParquet(
                        "FROM read_csv('"
                                + folder.resolve("left.csv").toString().replace("'", "''")
                                + "', auto_type_candidates = ['BIGINT', 'DECIMAL(18,2)', 'DATE', 'TIMESTAMP'])",
                        file);
            }
        }
        return file;
    }

    private static Path withBuckets(Path export) throws SQLException {
        Path file = export.resolveSibling("buckets.parquet");
        try (DuckDbPeer writer = new DuckDbPeer()) {
            writer.loadParquet("export", export);
            writer.writeParquet("SELECT *, CAST(hash(InvoiceNumber) % 1000 AS BIGINT) AS Bucket FROM export", file);
        }
        return file;
    }

    /** Prints the milliseconds that a query on a Parquet file takes as the first work of a JVM. */
    static final class FirstCall {
        private FirstCall() {}

        public static void main(String[] args) {
            long start = System.nanoTime();
            runOnce(Path.of(args[0]), args[1]);
            System.out.println((System.nanoTime() - start) / 1e6);
        }
    }
}
