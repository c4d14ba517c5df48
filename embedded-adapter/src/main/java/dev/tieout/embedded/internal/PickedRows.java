package dev.tieout.embedded.internal;

import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.job.Heap;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.duckdb.DuckDBReadableVector;

/** Which row of a table in the heap each row of a result has, or -1 where an outer join found none. */
final class PickedRows {
    private int[] rows = {};
    private int size;
    private boolean inOrder = true;

    /** Adds a chunk's row numbers. */
    void add(DuckDBReadableVector numbers, Driver driver) {
        int count = (int) numbers.rowCount();
        if (count > rows.length - size) {
            resize(Heap.grown(rows.length, (long) size + count));
        }
        ByteBuffer cells = driver.cells(numbers);
        for (int i = 0; i < count; i++, size++) {
            rows[size] = numbers.isNull(i) ? -1 : (int) cells.getLong(i * Long.BYTES);
            inOrder &= rows[size] == size;
        }
    }

    /** Returns these rows of one of the table's columns. */
    Column of(Column column) {
        return inOrder && size == column.size() ? column : column.take(trimmed());
    }

    private synchronized int[] trimmed() {
        if (rows.length > size) {
            resize(size);
        }
        return rows;
    }

    private void resize(int length) {
        rows = Heap.replace(4L * rows.length, 4L * length, () -> Arrays.copyOf(rows, length));
    }
}
