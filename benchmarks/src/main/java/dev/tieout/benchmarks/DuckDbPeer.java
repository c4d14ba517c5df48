package dev.tieout.benchmarks;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBPreparedStatement;

/** The fastest correct one-to-one matching that is known for DuckDB. Its result stays inside the database. */
final class DuckDbPeer implements AutoCloseable {
    private final Connection connection;
    private final Statement statement;

    DuckDbPeer() throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        connection = DriverManager.getConnection("jdbc:duckdb:", settings);
        statement = connection.createStatement();
    }

    void writeParquet(String query, Path file) throws SQLException {
        statement.execute("COPY (" + query + ") TO '" + file.toString().replace("'", "''") + "' (FORMAT parquet)");
    }

    /** Copies a Parquet file into a table, and returns its number of rows. */
    long loadParquet(String table, Path file) throws SQLException {
        create(table, "FROM read_parquet('" + file.toString().replace("'", "''") + "')");
        return count(table);
    }

    /** Runs a query, takes its result in chunks without reading a cell, and returns its number of rows. */
    long fetch(String query) throws SQLException {
        long rows = 0;
        try (DuckDBPreparedStatement prepared =
                        connection.unwrap(DuckDBConnection.class).prepare(query);
                DuckDBChunkedResult result = prepared.query()) {
            while (result.nextChunk()) {
                rows += result.chunk().rowCount();
            }
        }
        return rows;
    }

    /** Loads left.csv and right.csv as the views a and b. DuckDB is told the types. */
    void load(Path folder) throws SQLException {
        for (String side : List.of("a", "b")) {
            String file = folder.resolve(side.equals("a") ? "left.csv" : "right.csv")
                    .toString()
                    .replace("'", "''");
            create(
                    side + "_file",
                    "FROM read_csv('" + file
                            + "', auto_detect = false, header = true, columns = {invoice: 'VARCHAR', customer: 'VARCHAR', issued: 'DATE', amount: 'DECIMAL(18,2)'})");
            statement.execute("CREATE OR REPLACE VIEW " + side
                    + " AS SELECT rowid::INT AS n, *, (amount * 100)::BIGINT AS cents FROM " + side + "_file");
        }
    }

    /** Loads all columns of one of the {@link Exports} as the view a or b, and returns its number of rows. */
    long loadExport(String side, Path file, List<String> types) throws SQLException {
        String columns = IntStream.range(0, types.size())
                .mapToObj(i -> "c" + i + ": '" + types.get(i) + "'")
                .collect(Collectors.joining(", "));
        create(
                side + "_file",
                "FROM read_csv('" + file.toString().replace("'", "''")
                        + "', auto_detect = false, header = true, quote = '\"', escape = '\"', columns = {" + columns
                        + "})");
        statement.execute("CREATE OR REPLACE VIEW " + side
                + " AS SELECT rowid::INT AS n, c0 AS invoice, c3 AS amount FROM " + side + "_file");
        return count(side + "_file");
    }

    /** Keeps a query's rows, and returns their number. */
    long keep(String query) throws SQLException {
        create("result", query);
        return count("result");
    }

    long ofKept(String aggregate) throws SQLException {
        return single("SELECT " + aggregate + " FROM result");
    }

    /** Returns the number of rows written. */
    long writeCsv(String table, Path file) throws SQLException {
        return statement.executeUpdate(
                "COPY " + table + " TO '" + file.toString().replace("'", "''") + "' (FORMAT csv)");
    }

    /** Joins plainly, and then pairs again only the rows that the join multiplied. */
    long exact() throws SQLException {
        String key = "invoice, amount";
        create("result", withStatus("SELECT a.n AS x, b.n AS y FROM a FULL JOIN b USING (" + key + ")"));
        create("multiplied", """
                SELECT rowid AS place, x, y FROM result WHERE x IN (SELECT x FROM result WHERE matched GROUP BY x HAVING count(*) > 1)
                UNION ALL
                SELECT rowid, x, y FROM result WHERE y IN (SELECT y FROM result WHERE matched GROUP BY y HAVING count(*) > 1)""");
        statement.execute("DELETE FROM result WHERE rowid IN (SELECT place FROM multiplied)");
        statement.execute("INSERT INTO result "
                + withStatus(copyByCopy(
                        key,
                        "FROM a WHERE n IN (SELECT x FROM multiplied)",
                        "FROM b WHERE n IN (SELECT y FROM multiplied)")));
        return count("result WHERE matched");
    }

    /** Settles identical rows by grouping, finds candidates through cells of the amount's logarithm, and takes mutual bests. */
    long tolerance() throws SQLException {
        String key = "customer, issued, amount";
        create(
                "identical",
                """
                WITH keys AS MATERIALIZED (
                    SELECT $key, min(x) AS x, min(y) AS y, greatest(count(x), count(y)) > 1 AS repeated
                    FROM (SELECT $key, n AS x, NULL::INT AS y FROM a UNION ALL SELECT $key, NULL, n FROM b) GROUP BY $key),
                repeats AS MATERIALIZED (FROM keys WHERE repeated)
                SELECT x, y FROM keys UNION ALL
                """.replace("$key", key)
                        + copyByCopy(
                                key,
                                "FROM a JOIN repeats USING (" + key + ") WHERE n > x",
                                "FROM b JOIN repeats USING (" + key + ") WHERE n > y"));
        create("rest_a", "FROM a WHERE n IN (SELECT x FROM identical WHERE y IS NULL)");
        create("rest_b", "FROM b WHERE n IN (SELECT y FROM identical WHERE x IS NULL)");
        create("candidates", """
                WITH reach AS (SELECT *, floor(25 * ln(cents * 0.99::DOUBLE))::INT AS low, floor(25 * ln(cents * 1.0102::DOUBLE))::INT AS high FROM rest_a),
                p AS (SELECT *, low AS cell FROM reach UNION ALL SELECT *, high FROM reach WHERE high > low),
                q AS (SELECT *, floor(25 * ln(cents))::INT AS cell FROM rest_b)
                SELECT p.n AS x, q.n AS y, (4 * abs(p.cents - q.cents) + abs(p.issued - q.issued)) << 24 AS gap
                FROM p JOIN q USING (customer, cell)
                WHERE 100 * abs(p.cents - q.cents) <= q.cents AND abs(p.issued - q.issued) <= 3""");
        statement.execute("CREATE OR REPLACE TABLE closest (x BIGINT, y BIGINT)");
        String mutualBests =
                "INSERT INTO closest SELECT x, min(gap + y) & 16777215 FROM candidates GROUP BY x INTERSECT SELECT min(gap + x) & 16777215, y FROM candidates GROUP BY y";
        while (statement.executeUpdate(mutualBests) > 0) {
            create("candidates", "FROM candidates ANTI JOIN closest p USING (x) ANTI JOIN closest q USING (y)");
        }
        create("result", withStatus("""
                SELECT x, y FROM identical WHERE x IS NOT NULL AND y IS NOT NULL UNION ALL FROM closest
                UNION ALL SELECT n, NULL FROM rest_a ANTI JOIN closest ON n = x
                UNION ALL SELECT NULL, n FROM rest_b ANTI JOIN closest ON n = y"""));
        return count("result WHERE matched");
    }

    /** Totals each side by key and joins the totals. Returns the rows in groups that agree, but gives no row a status. */
    long sums(String key) throws SQLException {
        String totals = "SELECT " + key + ", sum(amount) AS total, count(*) AS size FROM ";
        create(
                "result",
                "SELECT " + key + ", p.size + q.size AS size FROM (" + totals + "a GROUP BY ALL) p JOIN (" + totals
                        + "b GROUP BY ALL) q USING (" + key + ") WHERE p.total = q.total");
        return single("SELECT sum(size) FROM result");
    }

    private static String copyByCopy(String key, String left, String right) {
        String numbered = "SELECT n, " + key + ", row_number() OVER (PARTITION BY " + key + " ORDER BY n) AS nth ";
        return "SELECT p.n AS x, q.n AS y FROM (" + numbered + left + ") p FULL JOIN (" + numbered + right
                + ") q USING (" + key + ", nth)";
    }

    private static String withStatus(String pairs) {
        return "SELECT x, y, x IS NOT NULL AND y IS NOT NULL AS matched, CASE WHEN y IS NOT NULL THEN x END AS match_id FROM ("
                + pairs + ")";
    }

    private void create(String table, String query) throws SQLException {
        statement.execute("CREATE OR REPLACE TABLE " + table + " AS " + query);
    }

    private long count(String rows) throws SQLException {
        return single("SELECT count(*) FROM " + rows);
    }

    private long single(String query) throws SQLException {
        try (ResultSet result = statement.executeQuery(query)) {
            result.next();
            return result.getLong(1);
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
