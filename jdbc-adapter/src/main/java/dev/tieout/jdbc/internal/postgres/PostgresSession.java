package dev.tieout.jdbc.internal.postgres;

import dev.tieout.jdbc.ColumnReader;
import dev.tieout.jdbc.DriverSession;
import dev.tieout.jdbc.ResultColumn;
import dev.tieout.jdbc.internal.FetchSize;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.postgresql.PGStatement;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;

/** Queries in a read-only transaction of its own, or under a read-only savepoint in the host's. */
final class PostgresSession implements DriverSession {

    /** The driver gives a session the JVM's zone, on which no result may depend. All three end with the rollback. */
    private static final String SETTINGS = """
            SELECT pg_catalog.current_setting('standard_conforming_strings'),
              pg_catalog.set_config('transaction_read_only', 'on', true),
              pg_catalog.set_config('TimeZone', ?, true),
              pg_catalog.set_config('extra_float_digits', '3', true)""";

    private enum Undo {
        NOTHING,
        SAVEPOINT,
        TRANSACTION,
        TRANSACTION_AND_AUTO_COMMIT
    }

    private final Connection connection;
    private final BaseConnection driver;
    private final String zone;
    private final boolean insideHostsTransaction;
    private volatile Undo undo = Undo.NOTHING;
    private volatile boolean over;

    PostgresSession(Connection connection, String zone) throws SQLException {
        this.zone = zone;
        this.connection = connection;
        this.driver = connection.unwrap(BaseConnection.class);
        // Auto-commit does not tell: it may be off with nothing begun, or on after a BEGIN.
        this.insideHostsTransaction = driver.getTransactionState() != TransactionState.IDLE;
    }

    @Override
    public void begin(Reads reads) throws SQLException {
        startUndoably();
        // The isolation of a transaction that has begun cannot change.
        if (reads == Reads.ONE_SNAPSHOT && !insideHostsTransaction) {
            execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
        }
        try (PreparedStatement settings = connection.prepareStatement(SETTINGS)) {
            prepare(settings);
            settings.setString(1, zone);
            try (ResultSet row = settings.executeQuery()) {
                if (!row.next() || !row.getString(1).equals("on")) {
                    throw new TieoutException(
                            Code.UNSUPPORTED,
                            "This session has standard_conforming_strings off, so PostgreSQL would read strings differently from the guard. Set it to on, its default.");
                }
            }
        }
        if (reads == Reads.ONE_SNAPSHOT) {
            execute("SAVEPOINT tieout_query");
        }
    }

    @Override
    public void prepare(PreparedStatement statement) throws SQLException {
        statement.setFetchSize(FetchSize.FIRST);
        // Leaves nothing prepared in the session, and keeps the results in text form however often a query runs.
        statement.unwrap(PGStatement.class).setPrepareThreshold(0);
    }

    @Override
    public void recover() throws SQLException {
        execute("ROLLBACK TO SAVEPOINT tieout_query");
    }

    private void startUndoably() throws SQLException {
        if (insideHostsTransaction) {
            execute("SAVEPOINT tieout");
            undo = Undo.SAVEPOINT;
        } else if (connection.getAutoCommit()) {
            connection.setAutoCommit(false);
            undo = Undo.TRANSACTION_AND_AUTO_COMMIT;
        } else {
            undo = Undo.TRANSACTION;
        }
    }

    @Override
    public void bind(PreparedStatement statement, int index, Object value) throws SQLException {
        PostgresTypes.bind(statement, index, value);
    }

    @Override
    public ColumnReader reader(ResultColumn column) throws SQLException {
        return PostgresTypes.reader(column);
    }

    /** Statement.cancel does nothing while rows are being fetched. */
    @Override
    public void cancel() throws SQLException {
        // Before the savepoint exists, a cancelled statement would fail the host's transaction.
        if (undo != Undo.NOTHING) {
            driver.cancelQuery();
        }
    }

    /** A transaction of the host's is never ended, not even to keep a deadline. */
    @Override
    public void abandon() throws SQLException {
        if (!over && !insideHostsTransaction) {
            driver.abort(Runnable::run);
        }
    }

    @Override
    public void close() throws SQLException {
        try {
            if (undo == Undo.SAVEPOINT) {
                execute("ROLLBACK TO SAVEPOINT tieout; RELEASE SAVEPOINT tieout");
            } else if (undo != Undo.NOTHING) {
                connection.rollback();
            }
            if (undo == Undo.TRANSACTION_AND_AUTO_COMMIT) {
                connection.setAutoCommit(true);
            }
        } finally {
            over = true;
        }
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
