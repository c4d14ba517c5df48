package dev.tieout.embedded.internal;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.concurrent.locks.Lock;
import org.duckdb.DuckDBBindings;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/**
 * What DuckDB's driver has but does not publish. Without it a result that fails halfway just ends, {@code cancel()} does
 * nothing between chunks, and each cell costs a lock or an object.
 */
final class Driver {
    static final int TEXT_CELL_BYTES = 16;

    private final Method checkError = open(DuckDBChunkedResult.class.getDeclaredMethod("checkError"));
    private final Field currentChunk = open(DuckDBChunkedResult.class.getDeclaredField("currentChunk"));
    private final Method destroy = open(DuckDBDataChunkReader.class.getDeclaredMethod("closeAndDestroy"));
    private final Method interrupt = open(DuckDBConnection.class.getDeclaredMethod("interrupt"));
    private final Field connectionLock = open(DuckDBConnection.class.getDeclaredField("connRefLock"));
    private final Field cellsRead = open(DuckDBReadableVector.class.getDeclaredField("data"));
    private final Field validityRead = open(DuckDBReadableVector.class.getDeclaredField("validity"));
    private final MethodHandle textBytes = MethodHandles.lookup()
            .unreflect(open(
                    DuckDBBindings.class.getDeclaredMethod("duckdb_vector_get_string", ByteBuffer.class, long.class)));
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

    /** Returns the rows of a vector that are NULL. */
    BitSet nulls(DuckDBReadableVector vector) {
        BitSet nulls = new BitSet(0);
        if (field(validityRead, vector) != null) {
            nulls.set(0, (int) vector.rowCount());
            nulls.andNot(BitSet.valueOf(memory(validityRead, vector).asLongBuffer()));
        }
        return nulls;
    }

    /** Returns the bytes that the text cell at the start of a direct buffer stands for. */
    byte[] text(ByteBuffer cell) {
        try {
            return (byte[]) textBytes.invokeExact(cell, 0L);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new LinkageError("DuckDB's driver would not read a text.", e);
        }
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
        return requireNonNull(field(field, vector)).duplicate().order(ByteOrder.nativeOrder());
    }

    private static @Nullable ByteBuffer field(Field field, Object vector) {
        try {
            return (ByteBuffer) field.get(vector);
        } catch (IllegalAccessException e) {
            throw new LinkageError("DuckDB's driver would not open a vector.", e);
        }
    }

    /** Takes a result's chunk, which then outlives the next fetch. The caller must {@link #destroy} it. */
    DuckDBDataChunkReader detachChunk(DuckDBChunkedResult result) {
        DuckDBDataChunkReader chunk = result.chunk();
        try {
            currentChunk.set(result, null);
        } catch (IllegalAccessException e) {
            throw new LinkageError("DuckDB's driver would not give up a chunk.", e);
        }
        return chunk;
    }

    void destroy(DuckDBDataChunkReader chunk) {
        try {
            destroy.invoke(chunk);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("DuckDB's driver would not free a chunk.", e);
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
