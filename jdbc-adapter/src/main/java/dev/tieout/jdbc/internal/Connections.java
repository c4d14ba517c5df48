package dev.tieout.jdbc.internal;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Semaphore;
import javax.sql.DataSource;

/** Where a source's connections come from, and how they go back. */
public interface Connections {
    /** Waits for a connection. An interrupt ends the wait, if the host's pool heeds it. */
    Connection take() throws SQLException, InterruptedException;

    void giveBack(Connection connection) throws SQLException;

    boolean areMany();

    static Connections of(DataSource dataSource) {
        return new Pooled(requireNonNull(dataSource));
    }

    static Connections of(Connection connection) {
        return new Borrowed(requireNonNull(connection), new Semaphore(1, true));
    }

    /** A connection for each query. */
    record Pooled(DataSource dataSource) implements Connections {
        @Override
        public Connection take() throws SQLException {
            return dataSource.getConnection();
        }

        @Override
        public void giveBack(Connection connection) throws SQLException {
            connection.close();
        }

        @Override
        public boolean areMany() {
            return true;
        }
    }

    /** One connection, for one query at a time. */
    record Borrowed(Connection connection, Semaphore turn) implements Connections {
        @Override
        public Connection take() throws InterruptedException {
            turn.acquire();
            return connection;
        }

        @Override
        public void giveBack(Connection unused) {
            turn.release();
        }

        @Override
        public boolean areMany() {
            return false;
        }
    }
}
