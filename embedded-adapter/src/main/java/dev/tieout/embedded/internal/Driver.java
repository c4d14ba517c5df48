package dev.tieout.embedded.internal;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.sql.SQLException;
import java.util.concurrent.locks.Lock;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;

/**
 * Two methods that DuckDB's driver has but does not publish, and without which its chunks are not safe to read: a result
 * that fails halfway just ends, and {@code cancel()} does nothing between chunks.
 */
final class Driver {
    private final Method checkError;
    private final Method interrupt;
    private final Field connectionLock;

    Driver() throws ReflectiveOperationException {
        checkError = DuckDBChunkedResult.class.getDeclaredMethod("checkError");
        interrupt = DuckDBConnection.class.getDeclaredMethod("interrupt");
        connectionLock = DuckDBConnection.class.getDeclaredField("connRefLock");
        checkError.setAccessible(true);
        interrupt.setAccessible(true);
        connectionLock.setAccessible(true);
    }

    /** Throws the error that ended a result early, if one did. */
    void requireComplete(DuckDBChunkedResult result) throws SQLException {
        try {
            checkError.invoke(result);
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof SQLException cause ? cause : new SQLException(e);
        }
    }

    void interrupt(DuckDBConnection connection) {
        try {
            Lock lock = (Lock) connectionLock.get(connection);
            lock.lock();
            try {
                interrupt.invoke(connection);
            } finally {
                lock.unlock();
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("DuckDB's driver would not interrupt a query.", e);
        }
    }
}
