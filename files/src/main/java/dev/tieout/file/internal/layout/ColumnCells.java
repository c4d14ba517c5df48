package dev.tieout.file.internal.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.file.internal.spelling.Spaces;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.TextColumn;
import dev.tieout.table.internal.column.WordBuilder;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Heap;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one column as they are read. While all are plain numbers, or all plain dates, they are kept as longs.
 * Those can be spelled again to the letter, so the first other cell turns the column into text and nothing is lost.
 */
final class ColumnCells {
    private enum Kind {
        EMPTY,
        NUMBERS,
        DATES,
        TEXT
    }

    private final PlainCell plain = new PlainCell();
    private final BitSet nulls = new BitSet();
    private final BitSet workbookNumbers = new BitSet();
    private Kind kind = Kind.EMPTY;
    private int size;
    private int capacity;
    private long[] longs = {};
    private byte[] scales = {};
    private byte[] bytes = {};
    private int[] offsets = {};
    private boolean hasApostrophe;

    /** Makes room for this many rows. The owner calls it before {@link #add} runs out. */
    void reserve(int rows) {
        capacity = rows;
        if (kind == Kind.TEXT) {
            offsets = Heap.replace(4L * offsets.length, 4L * rows, () -> Arrays.copyOf(offsets, rows + 1));
            long expected = (long) (1.01 * offsets[size] / Math.max(1, size) * rows) + TextColumn.PADDING;
            resizeBytes(Math.max(bytes.length, (int) Math.min(expected, Integer.MAX_VALUE - 16)));
        } else if (kind != Kind.EMPTY) {
            // A ninth byte is for the scale.
            longs = Heap.replace(9L * longs.length, 9L * rows, () -> Arrays.copyOf(longs, rows));
            scales = kind == Kind.NUMBERS ? Arrays.copyOf(scales, rows) : scales;
        }
    }

    /** Adds a cell that is not empty. */
    void add(byte[] source, int from, int to) {
        if (kind == Kind.TEXT) {
            addText(source, from, to - from);
            return;
        }
        long value = PlainCell.NOT_PLAIN;
        if (kind == Kind.NUMBERS) {
            value = plain.unscaled(source, from, to);
            scales[size] = (byte) plain.scale;
        } else if (kind == Kind.DATES) {
            value = PlainCell.epochDay(source, from, to);
        }
        if (value != PlainCell.NOT_PLAIN) {
            longs[size++] = value;
        } else {
            changeKindFor(source, from, to);
        }
    }

    void addNull() {
        nulls.set(size);
        if (kind == Kind.TEXT) {
            offsets[size + 1] = offsets[size];
        } else if (kind != Kind.EMPTY) {
            longs[size] = 0;
        }
        size++;
    }

    void markLastAsWorkbookNumber() {
        workbookNumbers.set(size - 1);
    }

    void truncate(int rows) {
        nulls.clear(rows, size);
        workbookNumbers.clear(rows, size);
        size = rows;
    }

    /** Returns the other rows, read afresh, since the ones that go may be all that kept the column from being plain. */
    ColumnCells without(BitSet rows) {
        ColumnCells kept = new ColumnCells();
        kept.reserve(size + 1);
        for (int row = rows.nextClearBit(0); row < size; row = rows.nextClearBit(row + 1)) {
            byte[] cell = spelling(row).getBytes(UTF_8);
            kept.workbookNumbers.set(kept.size, workbookNumbers.get(row));
            if (cell.length == 0) {
                kept.addNull();
            } else {
                kept.add(cell, 0, cell.length);
            }
        }
        return kept;
    }

    /** Whether it holds nothing but white space. */
    boolean isBlank() {
        int row = firstFilled();
        while (row < size && Spaces.strip(spelling(row)).isEmpty()) {
            row = nulls.nextClearBit(row + 1);
        }
        return row >= size;
    }

    BitSet workbookNumbers() {
        return workbookNumbers;
    }

    /** Whether some cell starts with an apostrophe. */
    boolean hasApostrophe() {
        return hasApostrophe;
    }

    /** Returns the first row that holds something, or the size if none does. */
    int firstFilled() {
        return nulls.nextClearBit(0);
    }

    boolean isEmpty() {
        return firstFilled() >= size;
    }

    /** Returns the cell as the file spelled it. */
    String spelling(int row) {
        if (nulls.get(row)) {
            return "";
        }
        return switch (kind) {
            case NUMBERS -> BigDecimal.valueOf(longs[row], scales[row]).toPlainString();
            case DATES -> LocalDate.ofEpochDay(longs[row]).toString();
            case TEXT, EMPTY -> new String(bytes, offsets[row], offsets[row + 1] - offsets[row], UTF_8);
        };
    }

    /** Returns the column if all its cells are plain and can be read in one way only. */
    @Nullable
    Column plain() {
        if (kind == Kind.DATES) {
            return new WordColumn(ColumnType.DATE, 0, longs, size, nulls);
        }
        return kind == Kind.NUMBERS ? plainNumbers() : null;
    }

    /** Tells whether a column was made of these cells' own arrays. */
    boolean shares(Column column) {
        return column instanceof TextColumn texts ? texts.bytes() == bytes : ((WordColumn) column).longs() == longs;
    }

    /** Returns the size of its arrays. */
    long heapBytes() {
        return 9L * longs.length + 4L * offsets.length + bytes.length;
    }

    TextColumn text() {
        if (kind != Kind.TEXT) {
            spellOut();
        }
        return new TextColumn(bytes, offsets, size, nulls);
    }

    private @Nullable Column plainNumbers() {
        int scalesSeen = 0;
        for (int from = nulls.nextClearBit(0); from < size; from = nulls.nextClearBit(from)) {
            int to = nulls.nextSetBit(from) < 0 ? size : nulls.nextSetBit(from);
            while (from < to) {
                scalesSeen |= 1 << scales[from++];
            }
        }
        int scale = 31 - Integer.numberOfLeadingZeros(scalesSeen | 1);
        if (scale == 3 && (scalesSeen & 0b110) == 0 && mayAllBeThousands()) {
            return null;
        }
        if (Integer.bitCount(scalesSeen) <= 1) {
            return new WordColumn(ColumnType.NUMBER, scale, longs, size, nulls);
        }
        WordBuilder rescaled = new WordBuilder(ColumnType.NUMBER, size, scale);
        for (int row = 0; row < size; row++) {
            if (nulls.get(row)) {
                rescaled.addNull();
            } else {
                rescaled.addScaled(longs[row], scales[row]);
            }
        }
        return rescaled.build();
    }

    private boolean mayAllBeThousands() {
        for (int row = 0; row < size; row++) {
            if (scales[row] == 3 && !nulls.get(row) && !PlainCell.mayBeThousands(longs[row])) {
                return false;
            }
        }
        return true;
    }

    private void changeKindFor(byte[] source, int from, int to) {
        if (kind == Kind.EMPTY && plain.unscaled(source, from, to) != PlainCell.NOT_PLAIN) {
            kind = Kind.NUMBERS;
            reserve(capacity);
        } else if (kind == Kind.EMPTY && PlainCell.epochDay(source, from, to) != PlainCell.NOT_PLAIN) {
            kind = Kind.DATES;
            reserve(capacity);
        } else {
            spellOut();
        }
        add(source, from, to);
    }

    private void spellOut() {
        int rows = size;
        offsets = Heap.allocate(4L * capacity, () -> new int[capacity + 1]);
        for (size = 0; size < rows; ) {
            byte[] cell = spelling(size).getBytes(UTF_8);
            addText(cell, 0, cell.length);
        }
        kind = Kind.TEXT;
        Heap.release(9L * longs.length);
        longs = new long[0];
        scales = new byte[0];
    }

    private void addText(byte[] source, int from, int length) {
        int at = offsets[size];
        if (length > bytes.length - TextColumn.PADDING - at) {
            resizeBytes(Heap.grown(bytes.length, (long) at + length + TextColumn.PADDING));
        }
        TextColumn.copy(source, from, bytes, at, length);
        hasApostrophe |= length > 0 && source[from] == '\'';
        offsets[++size] = at + length;
    }

    private void resizeBytes(int length) {
        bytes = length == bytes.length ? bytes : Heap.replace(bytes.length, length, () -> Arrays.copyOf(bytes, length));
    }
}
