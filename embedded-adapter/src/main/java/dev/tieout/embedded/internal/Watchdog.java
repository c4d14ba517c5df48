package dev.tieout.embedded.internal;

import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.Threads;
import dev.tieout.table.internal.Work;
import java.sql.SQLException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.duckdb.DuckDBConnection;

/** Interrupts a connection when its job's deadline passes, its caller is interrupted or the source is closed. */
final class Watchdog {
    private static final long POLL_MILLIS = 10;

    /** Work on a connection. */
    interface Job<T> {
        T run(DuckDBConnection connection) throws SQLException;
    }

    private Watchdog() {}

    /** Runs a job on a connection of its own. No thread or connection outlives the call. */
    static <T> T run(Database database, Work work, Job<T> job) throws SQLException {
        Thread caller = Thread.currentThread();
        Runnable check = () -> {
            database.requireOpen();
            work.checkpoint();
        };
        check.run();
        try (DuckDBConnection connection = database.connect()) {
            CountDownLatch done = new CountDownLatch(1);
            Thread watcher = new Thread(
                    () -> watch(
                            done,
                            () -> caller.isInterrupted() || fails(check),
                            () -> database.driver().interrupt(connection)),
                    "tieout-watchdog");
            watcher.setDaemon(true);
            watcher.start();
            try {
                return job.run(connection);
            } catch (SQLException e) {
                check.run();
                throw e;
            } finally {
                done.countDown();
                if (Threads.awaitEnd(watcher)) {
                    caller.interrupt();
                }
            }
        }
    }

    private static void watch(CountDownLatch done, BooleanSupplier mustStop, Runnable interrupt) {
        try {
            // DuckDB forgets an interrupt when a statement starts, so it is repeated until the job ends.
            while (!done.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                if (mustStop.getAsBoolean()) {
                    interrupt.run();
                }
            }
        } catch (InterruptedException expected) {
            // The job still checks its deadline between chunks.
        }
    }

    private static boolean fails(Runnable check) {
        try {
            check.run();
            return false;
        } catch (TieoutException e) {
            return true;
        }
    }
}
