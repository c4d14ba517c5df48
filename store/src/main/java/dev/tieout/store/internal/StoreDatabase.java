package dev.tieout.store.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.table.RunOptions;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;

/** Runs transactions on SQLite or PostgreSQL, each on a connection that is borrowed for it, and each as one job. */
public final class StoreDatabase {
    interface Body<T> {
        T run(Sql sql) throws SQLException;
    }

    interface Connector {
        Connection open(Job job) throws SQLException;
    }

    private final Connector connector;
    private final String name;
    private final AtomicBoolean closed;
    private final RecentlyLoaded recentlyLoaded;
    private final RunOptions options;

    private StoreDatabase(
            Connector connector, String name, AtomicBoolean closed, RecentlyLoaded recentlyLoaded, RunOptions options) {
        this.recentlyLoaded = recentlyLoaded;
        this.connector = connector;
        this.name = name;
        this.closed = closed;
        this.options = options;
    }

    public static StoreDatabase sqlite(Path file) {
        try {
            Class.forName("org.sqlite.SQLiteConfig", false, StoreDatabase.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new TieoutException(
                    Code.STORE_ERROR,
                    "A store in a file needs the SQLite driver. Depend on tieout-store in place of tieout-store-core.",
                    e);
        }
        return new StoreDatabase(
                new SqliteFile(file),
                file.toString(),
                new AtomicBoolean(),
                new RecentlyLoaded(),
                RunOptions.defaults());
    }

    public static StoreDatabase of(DataSource dataSource) {
        requireNonNull(dataSource);
        return new StoreDatabase(
                job -> dataSource.getConnection(),
                "the database",
                new AtomicBoolean(),
                new RecentlyLoaded(),
                RunOptions.defaults());
    }

    /** Returns the same database under other options. Closing either closes both. */
    public StoreDatabase using(RunOptions newOptions) {
        return new StoreDatabase(connector, name, closed, recentlyLoaded, requireNonNull(newOptions));
    }

    RecentlyLoaded recentlyLoaded() {
        return recentlyLoaded;
    }

    /** Reads one state of the store. */
    <T> T read(Body<T> body) {
        return Heap.guard(options, () -> run(Transaction.Access.READ, body));
    }

    /**
     * Changes the store. The first statement must be a write: SQLite waits for its lock only in a transaction that has
     * not read yet.
     */
    <T> T write(Body<T> body) {
        return Heap.guard(options, () -> run(Transaction.Access.WRITE, body));
    }

    private <T> T run(Transaction.Access access, Body<T> body) {
        if (closed.get()) {
            throw new TieoutException(Code.STORE_ERROR, "The store is closed.");
        }
        Job job = Job.start(options);
        job.checkpoint();
        try {
            return new Transaction<>(access, body, job).run(connector);
        } catch (SQLException e) {
            job.checkpoint();
            throw new TieoutException(
                    Code.STORE_ERROR, "The store in " + name + " cannot be used: " + e.getMessage(), e);
        }
    }

    public void close() {
        closed.set(true);
        recentlyLoaded.clear();
    }

    @Override
    public String toString() {
        return name;
    }
}
