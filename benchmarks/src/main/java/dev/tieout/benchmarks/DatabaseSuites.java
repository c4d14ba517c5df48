package dev.tieout.benchmarks;

import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.jdbc.JdbcSource;
import dev.tieout.query.QuerySpec;
import dev.tieout.reconcile.WarehouseReconciliation;
import dev.tieout.table.internal.text.Wording;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Locale;

/** Reconciling inside a database, and reading from one. */
final class DatabaseSuites {
    private static final int WAREHOUSE_ROWS = 20_000_000;
    private static final int JDBC_ROWS = 1_000_000;
    private static final int FETCH_SIZE = 4096;

    private DatabaseSuites() {}

    static void warehouse() throws Exception {
        String rows = "(SELECT SEQ8() AS N FROM TABLE(GENERATOR(ROWCOUNT => %d)))";
        String invoices = "SELECT 'INV-' || N AS \"Invoice\", MOD(N, 99991) * 0.01 + %s AS \"Gross\" FROM "
                + String.format(Locale.ROOT, rows, WAREHOUSE_ROWS) + ";";
        String fees = "SELECT 'FEE' AS \"Invoice\", 1.50 AS \"Gross\", N AS \"Line\" FROM " + rows + ";";
        Results.header(
                "Embedded engine, " + (Runtime.getRuntime().maxMemory() >> 20) + " MB heap",
                "Time, cold",
                "Pairs only counted",
                "Rows fetched",
                "Open");
        inWarehouse(
                "20M rows a side, 0.1% breaks",
                String.format(Locale.ROOT, invoices + invoices, "0", "IFF(MOD(N, 1000) = 7, 1, 0)"),
                WAREHOUSE_ROWS / 1000 * 2);
        inWarehouse(
                "one key, 5M copies against 3 more", String.format(Locale.ROOT, fees + fees, 5_000_000, 5_000_003), 3);
    }

    private static void inWarehouse(String job, String queries, long open) throws Exception {
        QuerySpec query = QuerySpec.parse(
                queries + "#[MATCH] \"Invoice\" = \"Invoice\", \"Gross\" = \"Gross\" WITHIN 0.05 ABSOLUTE;");
        try (EmbeddedSource source = EmbeddedSource.builder().build()) {
            long start = System.nanoTime();
            WarehouseReconciliation result = WarehouseReconciliation.run(query, source);
            Timing timing = new Timing(
                    (System.nanoTime() - start) / 1e6, result.overview().unreconciled());
            Results.row(
                    job,
                    timing.agreeing(new Timing(0, open), 0),
                    Wording.count(result.countedPairs()),
                    Wording.count(result.remainder().overview().total()),
                    Wording.count(timing.answer()));
        }
    }

    static void jdbc() throws Exception {
        String url = System.getenv("TIEOUT_TEST_POSTGRES_URL");
        if (url == null) {
            System.out.println("not run: TIEOUT_TEST_POSTGRES_URL names no PostgreSQL server");
            return;
        }
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TEMPORARY TABLE invoices AS SELECT n::bigint AS id, 'INV-' || n AS invoice,"
                    + " (n % 99991 / 100.0)::numeric(12, 2) AS gross, DATE '2026-01-01' + n % 365 AS issued,"
                    + " TIMESTAMP '2026-01-01' + n * INTERVAL '1 second' AS booked FROM generate_series(1, " + JDBC_ROWS
                    + ") n");
            connection.setAutoCommit(false);
            String sql = "SELECT id, invoice, gross, issued, booked FROM invoices";
            Timing bare = Timing.of(() -> getters(connection, sql));
            Timing tieout = Timing.of(() ->
                            QuerySpec.parse(sql).run(JdbcSource.of(connection)).rowCount())
                    .agreeing(bare, 0);
            Results.header("Work", "JdbcSource", "Bare loop over the getters", "Time");
            Results.row("1M rows of 5 columns from PostgreSQL", tieout, bare, Results.atMost(tieout.over(bare), 1.15));
        }
    }

    /** Reads every cell and keeps none. Returns the number of rows that have all their values. */
    private static long getters(Connection connection, String sql) throws SQLException {
        long rows = 0;
        try (Statement statement = connection.createStatement()) {
            statement.setFetchSize(FETCH_SIZE);
            try (ResultSet result = statement.executeQuery(sql)) {
                while (result.next()) {
                    boolean whole = result.getLong(1) > 0
                            && !result.getString(2).isEmpty()
                            && result.getBigDecimal(3).signum() >= 0
                            && result.getObject(4, LocalDate.class).getYear() > 0
                            && result.getObject(5, LocalDateTime.class).getYear() > 0;
                    rows += whole ? 1 : 0;
                }
            }
        }
        connection.rollback();
        return rows;
    }
}
