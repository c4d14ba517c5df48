package dev.tieout.file.internal.spelling;

import dev.tieout.file.internal.read.FileRead;
import dev.tieout.table.internal.column.TextColumn;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Heap;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A spelling that machines write, such as -12.50 or 2026-01-31. Its cells go between bytes and longs with no object in
 * between. Only text that its value would be written back as is plain, so the long loses nothing of the cell.
 */
public sealed interface PlainForm permits PlainNumber, PlainDate {
    long NOT_PLAIN = Long.MIN_VALUE;

    /** The most bytes that a cell of any form has. */
    int LONGEST = 32;

    /** Returns the forms that a cell may have, the likeliest first. */
    static List<? extends PlainForm> candidates(byte[] bytes, int from, int to) {
        List<PlainDate> dates = PlainDate.shapedLike(bytes, from, to);
        return dates.isEmpty() ? List.of(PlainNumber.WITH_POINT, PlainNumber.WITH_COMMA) : dates;
    }

    /** Returns the value of a cell that is not empty, or {@link #NOT_PLAIN}. A number leaves its scale in scales[row]. */
    long read(byte[] bytes, int from, int to, byte[] scales, int row);

    /** Writes a value where {@link #LONGEST} bytes are free, and returns where it ends. Only a number needs the scale. */
    int write(long value, int scale, byte[] bytes, int at);

    boolean isSameAs(PlainForm other);

    /** Whether a read leaves such cells to this form. The general readers heed options that it does not know of. */
    default boolean suits(FileRead reading) {
        return true;
    }

    /** Returns null unless every text has this form, and the column can be read in one way only. */
    default @Nullable WordColumn column(TextColumn texts) {
        long[] values = Heap.allocate(8L * texts.size(), () -> new long[texts.size()]);
        byte[] scales = new byte[texts.size()];
        boolean isPlain = true;
        for (int row = 0; row < texts.size() && isPlain; row++) {
            if (!texts.isNull(row)) {
                int from = texts.start(row);
                int length = texts.length(row);
                values[row] = length == 0 ? NOT_PLAIN : read(texts.bytes(), from, from + length, scales, row);
                isPlain = values[row] != NOT_PLAIN;
            }
        }
        WordColumn column = isPlain ? column(values, scales, texts.size(), texts.nulls()) : null;
        if (column == null || column.longs() != values) {
            Heap.release(8L * texts.size());
        }
        return column;
    }

    /**
     * Returns the column of these values, or null if its cells could also be read in another way. It may adopt the arrays.
     */
    @Nullable
    WordColumn column(long[] values, byte[] scales, int size, BitSet nulls);
}
