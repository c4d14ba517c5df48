package dev.tieout.table.internal.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.job.Heap;
import java.util.Arrays;

/** Builds a {@link TextColumn}. */
public final class TextBuilder extends ColumnBuilder {
    private byte[] bytes;
    private int[] offsets;

    public TextBuilder(int expectedRows) {
        this(expectedRows, 8L * expectedRows);
    }

    public TextBuilder(int expectedRows, long expectedBytes) {
        int length = Heap.arrayLength(expectedBytes + TextColumn.PADDING);
        bytes = Heap.allocate(length, () -> new byte[length]);
        offsets = Heap.allocate(4L * expectedRows, () -> new int[expectedRows + 1]);
    }

    @Override
    public ColumnType type() {
        return ColumnType.TEXT;
    }

    /** Adds bytes that are valid UTF-8. */
    public void addUtf8(byte[] source, int from, int length) {
        int at = reserve(length);
        System.arraycopy(source, from, bytes, at, length);
        offsets[++size] = at + length;
    }

    public void addChars(char[] source, int from, int length) {
        int at = reserve(length);
        byte[] target = bytes;
        int seen = 0;
        for (int i = 0; i < length; i++) {
            char c = source[from + i];
            seen |= c;
            target[at + i] = (byte) c;
        }
        if (seen < 0x80) {
            offsets[++size] = at + length;
        } else {
            addString(new String(source, from, length));
        }
    }

    public void addString(String text) {
        byte[] encoded = text.getBytes(UTF_8);
        addUtf8(encoded, 0, encoded.length);
    }

    @Override
    void addPresent(Object value) {
        addString((String) value);
    }

    @Override
    public void addNull() {
        int at = reserve(0);
        nulls.set(size);
        offsets[++size] = at;
    }

    private int reserve(int length) {
        int at = offsets[size];
        if (size + 1 == offsets.length || length > bytes.length - TextColumn.PADDING - at) {
            grow((long) at + length + TextColumn.PADDING);
        }
        return at;
    }

    private void grow(long neededBytes) {
        if (size + 1 == offsets.length) {
            int capacity = Heap.grown(offsets.length, size + 2L);
            offsets = Heap.replace(4L * offsets.length, 4L * capacity, () -> Arrays.copyOf(offsets, capacity));
        }
        if (neededBytes > bytes.length) {
            int capacity = Heap.grown(bytes.length, neededBytes);
            bytes = Heap.replace(bytes.length, capacity, () -> Arrays.copyOf(bytes, capacity));
        }
    }

    @Override
    public TextColumn build() {
        return new TextColumn(bytes, offsets, size, nulls);
    }
}
