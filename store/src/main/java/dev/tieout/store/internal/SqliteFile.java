package dev.tieout.store.internal;

import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.job.Job;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.sqlite.BusyHandler;
import org.sqlite.SQLiteConfig;

/** Connects to a SQLite file. */
record SqliteFile(Path file) implements StoreDatabase.Connector {
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);
    private static final int LONGEST_PAUSE_MILLIS = 20;

    @Override
    public Connection open(Job job) throws SQLException {
        if (!Files.isDirectory(file.toAbsolutePath().resolveSibling("."))) {
            throw new SQLException("its folder does not exist.");
        }
        Connection connection = new SQLiteConfig()
                .createConnection("jdbc:sqlite:" + file.toAbsolutePath().toUri());
        try (Statement statement = connection.createStatement()) {
            BusyHandler.setHandler(connection, new LockWait(job));
            statement.execute("PRAGMA page_size = 16384");
            // The rollback journal keeps the store in one file. EXTRA also syncs its removal, which is the commit.
            statement.execute("PRAGMA synchronous = EXTRA");
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    /** Waits for another's lock. SQLite's own busy timeout would heed neither the deadline nor an interrupt. */
    private static final class LockWait extends BusyHandler {
        private final Job job;
        private long began;

        LockWait(Job job) {
            this.job = job;
        }

        @Override
        protected int callback(int earlierCalls) {
            began = earlierCalls == 0 ? System.nanoTime() : began;
            try {
                job.checkpoint();
            } catch (TieoutException e) {
                // The statement then fails, and Database finds the same reason.
                return 0;
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(Math.min(earlierCalls + 1, LONGEST_PAUSE_MILLIS)));
            return System.nanoTime() - began < LONGEST_WAIT.toNanos() ? 1 : 0;
        }
    }
}
