package dev.tieout.table.internal.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.job.Heap;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Texts as UTF-8, end to end. The order of UTF-8 bytes is the order of code points. */
public final class TextColumn extends Column {
    /** Spare bytes after the last text, so that every text can be read in whole words. */
    public static final int PADDING = 2 * Long.BYTES;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long[] FIRST_BYTES = {
        0, 0xFFL, 0xFFFFL, 0xFFFFFFL, 0xFFFFFFFFL, 0xFFFFFFFFFFL, 0xFFFFFFFFFFFFL, 0xFFFFFFFFFFFFFFL, -1
    };

    private final byte[] bytes;
    private final int[] offsets;

    /** The length that all texts have, as codes often do, or -1. It finds a text without fetching its offset. */
    private final int width;

    /** Row i is bytes offsets[i] up to offsets[i + 1], and offsets[0] is 0. Bytes without the padding are copied. */
    public TextColumn(byte[] bytes, int[] offsets, int size, BitSet nulls) {
        super(ColumnType.TEXT, size, nulls);
        this.bytes = bytes.length - offsets[size] >= PADDING ? bytes : Arrays.copyOf(bytes, offsets[size] + PADDING);
        this.offsets = offsets;
        int first = size == 0 ? 0 : offsets[1];
        int row = (long) first * size == offsets[size] ? 1 : size + 1;
        while (row < size && offsets[row] == row * first) {
            row++;
        }
        this.width = row == size ? first : -1;
    }

    static TextColumn join(List<TextColumn> parts, int size, BitSet nulls) {
        byte[] bytes = allocate(
                parts.stream().mapToLong(part -> part.offsets[part.size]).sum());
        int[] offsets = Heap.allocate(4L * size, () -> new int[size + 1]);
        int start = 0;
        for (TextColumn part : parts) {
            int base = offsets[start];
            System.arraycopy(part.bytes, 0, bytes, base, part.offsets[part.size]);
            for (int row = 1; row <= part.size; row++) {
                offsets[start + row] = base + part.offsets[row];
            }
            start += part.size;
        }
        return new TextColumn(bytes, offsets, size, nulls);
    }

    private static byte[] allocate(long length) {
        int padded = Heap.arrayLength(length + PADDING);
        return Heap.allocate(padded, () -> new byte[padded]);
    }

    @Override
    public long heapBytes() {
        return bytes.length + 4L * offsets.length;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int start(int row) {
        return offsets[row];
    }

    public int length(int row) {
        return offsets[row + 1] - offsets[row];
    }

    @Override
    public String present(int row) {
        return new String(bytes, offsets[row], length(row), UTF_8);
    }

    /** Tells whether a text holds a part that starts at one of its bytes from first to last. The part must fit at each. */
    public boolean holds(int row, int first, int last, TextColumn parts, int partRow) {
        int partAt = parts.offsets[partRow];
        int length = parts.length(partRow);
        long mask = mask(length);
        long head = parts.word(partAt) & mask;
        for (int at = offsets[row] + first, end = offsets[row] + last; at <= end; at++) {
            if ((word(at) & mask) == head && difference(at, parts, partAt, length) == 0) {
                return true;
            }
        }
        return false;
    }

    @Override
    Column take(int[] rows, BitSet takenNulls) {
        int[] takenOffsets = Heap.allocate(4L * rows.length, () -> new int[rows.length + 1]);
        long total = 0;
        for (int i = 0; i < rows.length; i++) {
            total += rows[i] < 0 ? 0 : length(rows[i]);
            takenOffsets[i + 1] = (int) total;
        }
        byte[] taken = allocate(total);
        for (int i = 0; i < rows.length; i++) {
            if (rows[i] >= 0) {
                copy(bytes, offsets[rows[i]], taken, takenOffsets[i], takenOffsets[i + 1] - takenOffsets[i]);
            }
        }
        return new TextColumn(taken, takenOffsets, rows.length, takenNulls);
    }

    @Override
    int comparePresent(int row, Column other, int otherRow) {
        TextColumn that = (TextColumn) other;
        return Arrays.compareUnsigned(
                bytes, offsets[row], offsets[row + 1], that.bytes, that.offsets[otherRow], that.offsets[otherRow + 1]);
    }

    @Override
    int equalPresentRun(int from, Column other, int otherFrom, int most) {
        TextColumn that = (TextColumn) other;
        int shift = that.offsets[otherFrom] - offsets[from];
        int run = width >= 0 && width == that.width ? most : 0;
        while (run < most && that.offsets[otherFrom + run + 1] - offsets[from + run + 1] == shift) {
            run++;
        }
        int differs = Arrays.mismatch(
                bytes,
                offsets[from],
                offsets[from + run],
                that.bytes,
                that.offsets[otherFrom],
                that.offsets[otherFrom + run]);
        for (int i = 0; i < run && differs >= 0; i++) {
            if (offsets[from + i + 1] - offsets[from] > differs) {
                return i;
            }
        }
        return run;
    }

    /** A word is seven bytes of the text above their count, so that a shorter text sorts before its extensions. */
    @Override
    boolean presentSortKeys(int[] rows, int offset, int word, long[] keys) {
        int skipped = word * (Long.BYTES - 1);
        int longest = 0;
        for (int i = 0; i < keys.length; i++) {
            int row = rows[offset + i];
            int count = Math.max(0, Math.min(Long.BYTES - 1, length(row) - skipped));
            keys[i] = count == 0 ? 0 : Long.reverseBytes(word(offsets[row] + skipped) & mask(count)) | count;
            longest = Math.max(longest, count);
        }
        return longest > 0;
    }

    @Override
    void hashPresent(int from, int to, long[] hashes) {
        if (width >= 0 && width <= PADDING) {
            for (int i = 0, at = from * width; i < to - from; i++, at += width) {
                hashes[i] = hashEnd(mix(hashes[i], width), at, width);
            }
            return;
        }
        for (int row = from; row < to; row++) {
            int at = offsets[row];
            int left = offsets[row + 1] - at;
            long hash = mix(hashes[row - from], left);
            for (; left > 2 * Long.BYTES; left -= Long.BYTES, at += Long.BYTES) {
                hash = mix(hash, word(at));
            }
            hashes[row - from] = hashEnd(hash, at, left);
        }
    }

    private long hashEnd(long hash, int at, int length) {
        return mix(mix(hash, word(at) & mask(length)), word(at + Long.BYTES) & mask(length - Long.BYTES));
    }

    /** The other rows are scattered, so a loop that only touches them comes first: the shorter it is, the more fetches overlap. */
    @Override
    void markPresentDifferences(Column other, RowPairs pairs) {
        TextColumn that = (TextColumn) other;
        long[] differences = pairs.differences;
        int[] starts = pairs.starts;
        int[] ends = pairs.ends;
        int count = pairs.count;
        if (width >= 0 && width <= PADDING && width == that.width) {
            for (int i = 0; i < count; i++) {
                starts[i] = that.bytes[pairs.otherRow(i) * width];
            }
            for (int i = 0; i < count; i++) {
                differences[i] = endDifference(pairs.row(i) * width, that, pairs.otherRow(i) * width, width);
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            starts[i] = that.offsets[pairs.otherRow(i)];
            ends[i] = that.offsets[pairs.otherRow(i) + 1];
        }
        for (int i = 0; i < count; i++) {
            differences[i] = that.bytes[starts[i]] ^ that.bytes[ends[i]];
        }
        for (int i = 0; i < count; i++) {
            int at = offsets[pairs.row(i)];
            int length = offsets[pairs.row(i) + 1] - at;
            differences[i] = length == ends[i] - starts[i] ? difference(at, that, starts[i], length) : 1;
        }
    }

    /** Returns 0 if two texts of one length are equal. */
    private long difference(int at, TextColumn that, int otherAt, int length) {
        long difference = 0;
        int done = 0;
        for (; length - done > 2 * Long.BYTES; done += 2 * Long.BYTES) {
            difference |= (word(at + done) ^ that.word(otherAt + done))
                    | (word(at + done + Long.BYTES) ^ that.word(otherAt + done + Long.BYTES));
        }
        return difference | endDifference(at + done, that, otherAt + done, length - done);
    }

    private long endDifference(int at, TextColumn that, int otherAt, int length) {
        return ((word(at) ^ that.word(otherAt)) & mask(length))
                | ((word(at + Long.BYTES) ^ that.word(otherAt + Long.BYTES)) & mask(length - Long.BYTES));
    }

    /** Copies a text to where {@link #PADDING} spare bytes follow it. For a short one, two words beat a call. */
    public static void copy(byte[] source, int from, byte[] target, int at, int length) {
        if (length <= PADDING && from + PADDING <= source.length) {
            WORDS.set(target, at, (long) WORDS.get(source, from));
            WORDS.set(target, at + Long.BYTES, (long) WORDS.get(source, from + Long.BYTES));
        } else {
            System.arraycopy(source, from, target, at, length);
        }
    }

    private long word(int at) {
        return (long) WORDS.get(bytes, at);
    }

    private static long mask(int length) {
        return FIRST_BYTES[Math.max(0, Math.min(length, Long.BYTES))];
    }
}
