package dev.tieout.embedded.internal;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.concurrent.locks.Lock;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBWritableVector;

/**
 * What DuckDB's driver has but does not publish. Without it a result that fails halfway just ends, {@code cancel()} does
 * nothing between chunks, and each number costs a lock or an object.
 */
final class Driver {
    private static final int TEXT_CELL_BYTES = 16;

    private final Method checkError = open(DuckDBChunkedResult.class.getDeclaredMethod("checkError"));
    private final Method interrupt = open(DuckDBConnection.class.getDeclaredMethod("interrupt"));
    private final Field connectionLock = open(DuckDBConnection.class.getDeclaredField("connRefLock"));
    private final Field cellsRead = open(DuckDBReadableVector.class.getDeclaredField("data"));
    private final Field cellsWritten = open(DuckDBWritableVector.class.getDeclaredField("data"));
    private final Field validity = open(DuckDBWritableVector.class.getDeclaredField("validity"));

    Driver() throws ReflectiveOperationException {}

    private static <T extends AccessibleObject> T open(T member) {
        member.setAccessible(true);
        return member;
    }

    /** Returns the memory of a vector of fixed width. It is valid as long as the vector's chunk is. */
    ByteBuffer cells(DuckDBReadableVector vector) {
        return memory(cellsRead, vector);
    }

    /** Returns the memory of a vector of fixed width. It is valid as long as the vector's chunk is. */
    ByteBuffer cells(DuckDBWritableVector vector) {
        return memory(cellsWritten, vector);
    }

    /** Returns the bytes of the longest text in a vector, without reading any. A cell starts with its text's length. */
    long longestText(DuckDBReadableVector texts) {
        ByteBuffer cells = cells(texts);
        long longest = 0;
        for (int row = 0; row < texts.rowCount(); row++) {
            long length = Integer.toUnsignedLong(cells.getInt(row * TEXT_CELL_BYTES));
            longest = length > longest && !texts.isNull(row) ? length : longest;
        }
        return longest;
    }

    /** Makes the first rows of a fresh vector hold values, but for some. Until then every row is NULL. */
    void markPresent(DuckDBWritableVector vector, int rows, BitSet except) {
        BitSet present = new BitSet(rows);
        present.set(0, rows);
        present.andNot(except);
        memory(validity, vector).asLongBuffer().put(present.toLongArray());
    }

    private static ByteBuffer memory(Field field, Object vector) {
        try {
            return ((ByteBuffer) field.get(vector)).duplicate().order(ByteOrder.nativeOrder());
        } catch (IllegalAccessException e) {
            throw new LinkageError("DuckDB's driver would not open a vector.", e);
        }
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
