package dev.tieout.store.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;

/** Runs transactions on SQLite or PostgreSQL, each on a connection that is borrowed for it and returned as it came. */
public final class Database {
    private static final int LOCK_WAIT_MILLIS = 120_000;

    interface Body<T> {
        T run(Sql sql) throws SQLException;
    }

    private final DataSource dataSource;
    private final String name;
    private volatile boolean closed;

    private Database(DataSource dataSource, String name) {
        this.dataSource = dataSource;
        this.name = name;
    }

    /** The rollback journal keeps the store in one file, and EXTRA also syncs the journal's removal, which is the commit. */
    public static Database sqlite(Path file) {
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(LOCK_WAIT_MILLIS);
        config.setPragma(SQLiteConfig.Pragma.SYNCHRONOUS, "EXTRA");
        config.setPageSize(16_384);
        SQLiteDataSource dataSource = new SQLiteDataSource(config);
        dataSource.setUrl("jdbc:sqlite:" + file.toAbsolutePath().toUri());
        return new Database(dataSource, file.toString());
    }

    public static Database of(DataSource dataSource) {
        return new Database(requireNonNull(dataSource), "the database");
    }

    /** Reads one state of the store. */
    <T> T read(Body<T> body) {
        return run("REPEATABLE READ, READ ONLY", body);
    }

    /**
     * Changes the store. The first statement must be a write: SQLite waits for its lock only in a transaction that has
     * not read yet.
     */
    <T> T write(Body<T> body) {
        return run("READ COMMITTED", body);
    }

    private <T> T run(String isolation, Body<T> body) {
        if (closed) {
            throw new TieoutException(Code.STORE_ERROR, "The store is closed.");
        }
        try (Connection connection = dataSource.getConnection()) {
            Sql sql = new Sql(connection);
            boolean autoCommit = connection.getAutoCommit();
            connection.setAutoCommit(false);
            T result;
            try {
                if (sql.isPostgres()) {
                    sql.update("SET TRANSACTION ISOLATION LEVEL " + isolation);
                }
                result = body.run(sql);
                connection.commit();
            } catch (SQLException | RuntimeException | Error e) {
                abandon(connection, autoCommit, e);
                throw e;
            }
            connection.setAutoCommit(autoCommit);
            return result;
        } catch (SQLException e) {
            throw new TieoutException(
                    Code.STORE_ERROR, "The store in " + name + " cannot be used: " + e.getMessage(), e);
        }
    }

    private static void abandon(Connection connection, boolean autoCommit, Throwable cause) {
        try {
            connection.rollback();
            connection.setAutoCommit(autoCommit);
        } catch (SQLException e) {
            cause.addSuppressed(e);
        }
    }

    public void close() {
        closed = true;
    }

    @Override
    public String toString() {
        return name;
    }
}
