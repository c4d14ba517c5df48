package dev.tieout.examples;

import com.zaxxer.hikari.HikariDataSource;
import dev.tieout.jdbc.JdbcSource;
import dev.tieout.query.QuerySpec;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.WarehouseReconciliation;
import dev.tieout.snowflake.SnowflakeSource;
import dev.tieout.source.Source;
import dev.tieout.table.RunOptions;
import java.time.Duration;
import java.time.LocalDate;

/** A service that owns a HikariCP pool and lends it to Tieout. One instance serves any number of threads. */
public final class VatService implements AutoCloseable {
    private static final QuerySpec VAT_RETURN = QuerySpec.parse("""
            SELECT INVOICE_NO AS "Invoice", GROSS AS "Gross" FROM LEDGER WHERE ISSUED BETWEEN :First AND :Last;
            SELECT DOC_NO AS "Document", TOTAL AS "Total" FROM VAT_RETURN WHERE DOC_DATE BETWEEN :First AND :Last;
            #[MATCH]
            "Invoice" = "Document", "Gross" = "Total" WITHIN 0.05 ABSOLUTE;
            """);

    private static final RunOptions PER_REQUEST = RunOptions.defaults().withTimeout(Duration.ofMinutes(5));

    private final HikariDataSource pool = new HikariDataSource();
    private final Source source;

    /** Connects on the first request. For Snowflake, put its driver on the class path. */
    public VatService(String jdbcUrl) {
        pool.setJdbcUrl(jdbcUrl);
        pool.setMaximumPoolSize(4);
        source = jdbcUrl.startsWith("jdbc:snowflake:")
                ? SnowflakeSource.of(pool).withQueryTag("vat-service")
                : JdbcSource.of(pool);
    }

    /** Fetches both sides of a period, so that every row can be listed and decided on. */
    public Reconciliation review(LocalDate first, LocalDate last) {
        return Reconciliation.run(period(first, last), source, source, PER_REQUEST);
    }

    /** Fetches only the rows without an exact partner, which suits a period of any size. */
    public WarehouseReconciliation audit(LocalDate first, LocalDate last) {
        return WarehouseReconciliation.run(period(first, last), source, PER_REQUEST);
    }

    private static QuerySpec period(LocalDate first, LocalDate last) {
        return VAT_RETURN.bind("First", first).bind("Last", last);
    }

    @Override
    public void close() {
        pool.close();
    }

    /** Takes a period's first and last day, and the JDBC URL from the environment variable VAT_DATABASE_URL. */
    public static void main(String[] args) {
        String url = System.getenv("VAT_DATABASE_URL");
        if (url == null || args.length != 2) {
            System.err.println("Set VAT_DATABASE_URL, and give two days such as 2026-01-01 2026-03-31.");
            System.exit(2);
        } else {
            try (VatService service = new VatService(url)) {
                System.out.println(service.audit(LocalDate.parse(args[0]), LocalDate.parse(args[1])));
            }
        }
    }
}
