package dev.tieout.embedded.internal;

import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.TextColumn;
import dev.tieout.table.internal.job.Heap;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import org.duckdb.DuckDBReadableVector;

/**
 * Turns vectors of texts into columns, with no String and few calls into DuckDB. A cell is a length of four bytes, and then
 * either the text itself or its first four bytes and its address. Not safe for several threads.
 */
final class TextVectors {
    private static final int LONGEST_IN_A_CELL = 12;

    /** Far less than a page, so that what lies between two texts is in a page of one of them. */
    private static final int WIDEST_GAP = 256;

    private static final int LONGEST_STRETCH = 1 << 17;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final Driver driver;
    private final ByteBuffer stretchCell =
            ByteBuffer.allocateDirect(Driver.TEXT_CELL_BYTES).order(ByteOrder.nativeOrder());
    private long[] cells = {};

    TextVectors(Driver driver) {
        this.driver = driver;
    }

    Column read(DuckDBReadableVector vector) {
        int rows = (int) vector.rowCount();
        cells = cells.length < 2 * rows ? new long[2 * rows] : cells;
        driver.cells(vector).asLongBuffer().get(cells, 0, 2 * rows);
        BitSet nulls = driver.nulls(vector);
        for (int row = nulls.nextSetBit(0); row >= 0; row = nulls.nextSetBit(row + 1)) {
            cells[2 * row] = 0;
        }
        Heap.reserve(4L * (rows + 1));
        int[] offsets = new int[rows + 1];
        long total = 0;
        for (int row = 0; row < rows; row++) {
            total += cells[2 * row] & 0xFFFFFFFFL;
            offsets[row + 1] = (int) total;
        }
        int length = Heap.arrayLength(total + TextColumn.PADDING);
        byte[] bytes = Heap.allocate(length, () -> new byte[length]);
        for (int row = 0; row < rows; ) {
            row = copyStretch(row, rows, offsets, bytes);
        }
        return new TextColumn(bytes, offsets, rows, nulls);
    }

    /** Copies the rows from one on whose texts lie next to each other in memory, and returns the row after them. */
    private int copyStretch(int from, int rows, int[] offsets, byte[] bytes) {
        long start = 0;
        long end = 0;
        int to = from;
        for (; to < rows; to++) {
            int length = (int) cells[2 * to];
            if (length > LONGEST_IN_A_CELL) {
                long address = cells[2 * to + 1];
                if (start == end) {
                    start = address;
                } else if (address < end || address - end > WIDEST_GAP || address + length - start > LONGEST_STRETCH) {
                    break;
                }
                end = address + length;
            }
        }
        byte[] stretch = start == end
                ? bytes
                : driver.text(stretchCell.putLong(0, end - start).putLong(Long.BYTES, start));
        for (int row = from; row < to; row++) {
            long head = cells[2 * row];
            long tail = cells[2 * row + 1];
            if ((int) head > LONGEST_IN_A_CELL) {
                System.arraycopy(stretch, (int) (tail - start), bytes, offsets[row], (int) head);
            } else {
                WORDS.set(bytes, offsets[row], head >>> Integer.SIZE | tail << Integer.SIZE);
                WORDS.set(bytes, offsets[row] + Long.BYTES, tail >>> Integer.SIZE);
            }
        }
        return to;
    }
}
