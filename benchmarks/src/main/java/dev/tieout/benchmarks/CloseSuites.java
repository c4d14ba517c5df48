package dev.tieout.benchmarks;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import dev.tieout.close.PeriodClose;
import dev.tieout.filter.Field;
import dev.tieout.match.MatchSpec;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.RowQuery;
import dev.tieout.reconcile.Status;
import dev.tieout.store.Shelf;
import dev.tieout.store.Store;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** What a review screen asks of a stored close, and the cost of a month as they add up. */
final class CloseSuites {
    private static final LocalDate START = LocalDate.of(2026, 1, 1);
    private static final com.sun.management.ThreadMXBean THREADS =
            (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();

    private CloseSuites() {}

    static void run() throws Exception {
        Results.header("Store", "Request", "First request", "Warm", "Allocated");
        Path file = Files.createDirectories(Benchmarks.scratch()).resolve("closes.db");
        Files.deleteIfExists(file);
        try (Store store = Store.open(file)) {
            requests("SQLite", store);
            months(store.closes());
        }
        String url = System.getenv("TIEOUT_TEST_POSTGRES_URL");
        if (url != null) {
            onPostgres(url);
        }
    }

    private static void onPostgres(String url) throws Exception {
        try (HikariDataSource pool = new HikariDataSource();
                Connection connection = DriverManager.getConnection(url);
                Statement sql = connection.createStatement()) {
            sql.execute("CREATE SCHEMA tieout_benchmark");
            try {
                pool.setJdbcUrl(url);
                pool.setSchema("tieout_benchmark");
                requests("PostgreSQL", Store.of(pool));
            } finally {
                sql.execute("DROP SCHEMA tieout_benchmark CASCADE");
            }
        }
    }

    private static void requests(String database, Store store) throws Exception {
        Shelf<PeriodClose> shelf = store.closes();
        Reconciliation few = Invoices.of(100, 10).reconcile(Invoices.EXACT);
        for (int i = 1; i < 1000; i++) {
            shelf.save("small " + i, PeriodClose.of("Account " + i / 24, START.plusDays(i), START.plusDays(i), few));
        }
        shelf.save(
                "large",
                PeriodClose.of(
                        "Bank", START, START, Invoices.of(1_000_000, 10_000).reconcile(Invoices.EXACT)));
        RowQuery open = RowQuery.of(Status.OPEN);
        RowQuery narrowed = open.where(Field.of("Customer").startsWith("CUST-01"))
                .descendingBy("GrossAmount")
                .page(3, 50);
        AtomicLong id = new AtomicLong();
        Supplier<Reconciliation> rows = () -> shelf.load("large").reconciliation();

        request(database, "a page of Open rows", () -> rows.get().page(open).total());
        request(
                database,
                "a filtered, sorted page",
                () -> rows.get().page(narrowed).total());
        long openId =
                requireNonNull(rows.get().page(open).rows().row(0).number("ID")).longValue();
        request(
                database,
                "a row's story",
                () -> rows.get().story(openId).entries().size());
        request(
                database,
                "a row's suggestions",
                () -> rows.get().suggestions(openId).size());
        Timing.Job decision = () -> shelf.update(
                        "large",
                        close -> close.work(
                                job -> job.asSeenAt(job.version()).mark(Status.RESOLVED, id.incrementAndGet())))
                .reconciliation()
                .version();
        request(database, "a decision", decision);
        request(
                database,
                "a decision, and then that page",
                () -> decision.run() + rows.get().page(narrowed).total());
        request(database, "listing 1,000 closes", () -> store.closeSummaries().size());
    }

    private static void request(String database, String what, Timing.Job job) throws Exception {
        Timing first = Timing.once(job);
        Timing warm = Timing.of(job);
        long before = THREADS.getCurrentThreadAllocatedBytes();
        job.run();
        double megabytes = (THREADS.getCurrentThreadAllocatedBytes() - before) / 1e6;
        Results.row(database, what, first, warm, String.format(Locale.ROOT, "%.1f MB", megabytes));
    }

    /** Each month has 100,000 new rows a side, and the bank shows 2% of them a month late. */
    private static void months(Shelf<PeriodClose> shelf) throws Exception {
        shelf.save(
                "month 1",
                PeriodClose.of(
                        "Monthly",
                        START,
                        START.plusMonths(1).minusDays(1),
                        Reconciliation.of(
                                payments(1, 0),
                                payments(1, 2_000),
                                MatchSpec.on("Ref").and("Amount"))));
        for (int month = 2; month < 24; month++) {
            shelf.save("month " + month, next(shelf, month, payments(month, 0), payments(month, 2_000)));
        }
        Timing last = month(shelf, 24);
        for (int month = 23; month > 1; month--) {
            shelf.delete("month " + month);
        }
        Results.row("SQLite", "loading a month, starting the next and saving it: the 2nd", "", month(shelf, 2), "");
        Results.row("SQLite", "the 24th", "", last, "");
    }

    private static Timing month(Shelf<PeriodClose> shelf, int month) throws Exception {
        Table books = payments(month, 0);
        Table bank = payments(month, 2_000);
        return Timing.of(() -> {
            shelf.save("timed", next(shelf, month, books, bank));
            return shelf.delete("timed") ? 1 : 0;
        });
    }

    private static PeriodClose next(Shelf<PeriodClose> shelf, int month, Table books, Table bank) {
        return shelf.load("month " + (month - 1)).next(START.plusMonths(month).minusDays(1), books, bank);
    }

    private static Table payments(int month, int behind) {
        Table.Builder table = Table.builder()
                .column("Ref", ColumnType.TEXT)
                .column("Day", ColumnType.DATE)
                .column("Amount", ColumnType.NUMBER);
        for (int serial = Math.max(0, (month - 1) * 100_000 - behind); serial < month * 100_000 - behind; serial++) {
            table.row(
                    "P" + (10_000_000 + serial),
                    START.plusMonths(month - 1),
                    BigDecimal.valueOf(serial % 99_991 + 1, 2));
        }
        return table.build();
    }
}
