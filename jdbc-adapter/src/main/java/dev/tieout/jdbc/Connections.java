package dev.tieout.jdbc;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import javax.sql.DataSource;

/** Where a source's connections come from, and how they go back. */
interface Connections {
    /** Waits for a connection. An interrupt ends the wait, if the host's pool heeds it. */
    Connection take() throws SQLException, InterruptedException;

    void giveBack(Connection connection) throws SQLException;

    static Connections of(DataSource dataSource) {
        return new Pooled(requireNonNull(dataSource));
    }

    static Connections of(Connection connection) {
        return new Borrowed(requireNonNull(connection), new ReentrantLock(true));
    }

    /** A connection for each lease. */
    record Pooled(DataSource dataSource) implements Connections {
        @Override
        public Connection take() throws SQLException {
            try {
                return dataSource.getConnection();
            } catch (RuntimeException e) {
                // Pools throw these for a URL or password that is wrong, and may quote it.
                throw new SQLException(e.getMessage(), e);
            }
        }

        @Override
        public void giveBack(Connection connection) throws SQLException {
            connection.close();
        }
    }

    /** One connection, for one thread at a time. */
    record Borrowed(Connection connection, Lock turn) implements Connections {
        @Override
        public Connection take() throws InterruptedException {
            turn.lockInterruptibly();
            return connection;
        }

        @Override
        public void giveBack(Connection unused) {
            turn.unlock();
        }
    }
}
