package dev.tieout.store.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.job.Job;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** One transaction on a borrowed connection, which it leaves as it came. It ends by the deadline or on an interrupt. */
final class Transaction<T> {
    enum Access {
        READ("REPEATABLE READ, READ ONLY"),
        WRITE("READ COMMITTED");

        private final String isolation;

        Access(String isolation) {
            this.isolation = isolation;
        }
    }

    private static final String ACTIVE_TRANSACTION = "25001";

    private final Access access;
    private final StoreDatabase.Body<T> body;
    private final Job job;
    private @Nullable T result;
    private boolean committed;
    /** Whether the commit was asked for, and the database has answered neither it nor a rollback. */
    private boolean inDoubt;

    Transaction(Access access, StoreDatabase.Body<T> body, Job job) {
        this.access = access;
        this.body = body;
        this.job = job;
    }

    /** The commit alone decides the outcome: a late deadline or interrupt, or a connection that then breaks, does not. */
    T run(StoreDatabase.Connector connector) throws SQLException {
        try (Connection connection = connector.open(job)) {
            Sql sql = new Sql(connection, job);
            return sql.isPostgres()
                    ? Job.watch(job::checkpoint, sql::stop, () -> commit(connection, sql))
                    : commit(connection, sql);
        } catch (SQLException | TieoutException e) {
            if (committed) {
                return requireNonNull(result);
            }
            if (inDoubt && access == Access.WRITE) {
                throw new TieoutException(
                        Code.STORE_ERROR,
                        "The database did not answer the commit, so the change may or may not be saved."
                                + " Look in the store before you repeat it.",
                        e);
            }
            throw e;
        }
    }

    private T commit(Connection connection, Sql sql) throws SQLException {
        boolean autoCommit = connection.getAutoCommit();
        requireNoTransactionOfTheHost(connection, sql);
        connection.setAutoCommit(false);
        try {
            if (sql.isPostgres()) {
                sql.update("SET TRANSACTION ISOLATION LEVEL " + access.isolation);
            }
            result = body.run(sql);
            job.checkpoint();
            inDoubt = true;
            connection.commit();
        } catch (SQLException | RuntimeException | Error e) {
            abandon(connection, autoCommit, e);
            throw e;
        }
        committed = true;
        connection.setAutoCommit(autoCommit);
        return requireNonNull(result);
    }

    /**
     * A DataSource may lend the connection of the host's own transaction. That is not ours to end, even if it has only read:
     * it holds a snapshot, locks and settings. One that was begun in SQL leaves auto-commit on.
     */
    private static void requireNoTransactionOfTheHost(Connection connection, Sql sql) throws SQLException {
        if (sql.isPostgres() ? !isIdle(connection) : !connection.getAutoCommit() || !canBegin(connection)) {
            throw new TieoutException(
                    Code.STORE_ERROR,
                    "The DataSource lent a connection that is "
                            + (sql.isPostgres() ? "" : "not in auto-commit mode or is ")
                            + "inside a transaction, which the store would end, with any uncommitted changes."
                            + " Give the store a DataSource that does not join your transactions, such as the pool itself.");
        }
    }

    /**
     * JDBC forbids changing the read-only mode during a transaction, and the driver checks that without SQL, which would
     * itself begin one. The mode really changes, because some pools skip a call that would change nothing.
     */
    private static boolean isIdle(Connection postgres) throws SQLException {
        boolean readOnly = postgres.isReadOnly();
        try {
            postgres.setReadOnly(!readOnly);
        } catch (SQLException e) {
            if (ACTIVE_TRANSACTION.equals(e.getSQLState())) {
                return false;
            }
            throw e;
        }
        postgres.setReadOnly(readOnly);
        return true;
    }

    private static boolean canBegin(Connection sqlite) throws SQLException {
        try (Statement probe = sqlite.createStatement()) {
            probe.executeUpdate("BEGIN; ROLLBACK");
            return true;
        } catch (SQLException e) {
            if (String.valueOf(e.getMessage()).contains("within a transaction")) {
                return false;
            }
            throw e;
        }
    }

    private void abandon(Connection connection, boolean autoCommit, Throwable cause) {
        try {
            connection.rollback();
            inDoubt = false;
            connection.setAutoCommit(autoCommit);
        } catch (SQLException e) {
            cause.addSuppressed(e);
        }
    }
}
