package dev.tieout.file.internal.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.file.internal.spelling.PlainForm;
import dev.tieout.file.internal.spelling.Spaces;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.TextColumn;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Heap;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one column as they are read. While all have one {@link PlainForm}, they are kept as longs. Those can be
 * spelled again to the letter, so the first other cell turns the column into text and nothing is lost.
 */
final class ColumnCells {
    private final BitSet nulls = new BitSet();
    private final BitSet workbookNumbers = new BitSet();

    /** Null for text, and before the first cell that is not empty. */
    private @Nullable PlainForm form;

    private boolean isText;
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
        if (isText) {
            offsets = Heap.replace(4L * offsets.length, 4L * (rows + 1), () -> Arrays.copyOf(offsets, rows + 1));
            long expected = (long) (1.01 * offsets[size] / Math.max(1, size) * rows) + TextColumn.PADDING;
            resizeBytes(Math.max(bytes.length, (int) Math.min(expected, Integer.MAX_VALUE - 16)));
        } else if (form != null) {
            // A ninth byte is for the scale.
            longs = Heap.replace(9L * longs.length, 9L * rows, () -> Arrays.copyOf(longs, rows));
            scales = Arrays.copyOf(scales, rows);
        }
    }

    /** Adds a cell that is not empty. */
    void add(byte[] source, int from, int to) {
        if (isText) {
            addText(source, from, to - from);
            return;
        }
        long value = form == null ? PlainForm.NOT_PLAIN : form.read(source, from, to, scales, size);
        if (value != PlainForm.NOT_PLAIN) {
            longs[size++] = value;
        } else {
            changeFormFor(source, from, to);
        }
    }

    void addNull() {
        nulls.set(size);
        if (isText) {
            offsets[size + 1] = offsets[size];
        } else if (form != null) {
            longs[size] = 0;
        }
        size++;
    }

    /** Adds some rows of another column, for which there is room. */
    void addAll(ColumnCells other, int from, int to) {
        for (int row = other.workbookNumbers.nextSetBit(from);
                row >= 0 && row < to;
                row = other.workbookNumbers.nextSetBit(row + 1)) {
            workbookNumbers.set(size + row - from);
        }
        byte[] spelled = new byte[PlainForm.LONGEST];
        int row = from;
        // A column that has no form yet takes one from its first cell.
        for (; row < to && !isLaidOutLike(other); row++) {
            if (other.nulls.get(row)) {
                addNull();
            } else if (other.form == null) {
                add(other.bytes, other.offsets[row], other.offsets[row + 1]);
            } else {
                add(spelled, 0, other.form.write(other.longs[row], other.scales[row], spelled, 0));
            }
        }
        if (row < to) {
            copy(other, row, to);
        }
    }

    private boolean isLaidOutLike(ColumnCells other) {
        return isText ? other.isText : form != null && other.form != null && form.isSameAs(other.form);
    }

    private void copy(ColumnCells other, int from, int to) {
        int count = to - from;
        for (int row = other.nulls.nextSetBit(from); row >= 0 && row < to; row = other.nulls.nextSetBit(row + 1)) {
            nulls.set(size + row - from);
        }
        if (isText) {
            int start = other.offsets[from];
            int length = other.offsets[to] - start;
            int at = makeRoom(length);
            System.arraycopy(other.bytes, start, bytes, at, length);
            System.arraycopy(other.offsets, from + 1, offsets, size + 1, count);
            shift(offsets, size + 1, size + 1 + count, at - start);
            hasApostrophe |= other.hasApostrophe;
        } else {
            System.arraycopy(other.longs, from, longs, size, count);
            System.arraycopy(other.scales, from, scales, size, count);
        }
        size += count;
    }

    private static void shift(int[] offsets, int from, int to, int distance) {
        for (int i = from; i < to; i++) {
            offsets[i] += distance;
        }
    }

    /** Drops all cells, and expects those to come to be spelled as another column's are. */
    void restartLike(ColumnCells other) {
        truncate(0);
        if (!isLaidOutLike(other) && (other.isText || other.form != null)) {
            Heap.release(heapBytes());
            form = other.form;
            isText = other.isText;
            longs = new long[0];
            bytes = new byte[0];
            offsets = new int[0];
            reserve(capacity);
        }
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
        for (int from = rows.nextClearBit(0); from < size; from = rows.nextClearBit(from)) {
            int next = rows.nextSetBit(from);
            int to = next < 0 ? size : Math.min(next, size);
            kept.addAll(this, from, to);
            from = to;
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

    /** Whether some cell may start with an apostrophe. */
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
        if (form == null) {
            return new String(bytes, offsets[row], offsets[row + 1] - offsets[row], UTF_8);
        }
        byte[] spelled = new byte[PlainForm.LONGEST];
        return new String(spelled, 0, form.write(longs[row], scales[row], spelled, 0), UTF_8);
    }

    /** Returns the form that all its cells have, if there is one. */
    @Nullable
    PlainForm form() {
        return form;
    }

    /** Returns the column if all its cells are plain and can be read in one way only. */
    @Nullable
    WordColumn plain() {
        return form == null ? null : form.column(longs, scales, size, nulls);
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
        if (!isText) {
            spellOut();
        }
        return new TextColumn(bytes, offsets, size, nulls);
    }

    private void changeFormFor(byte[] source, int from, int to) {
        boolean changed = false;
        for (PlainForm candidate : PlainForm.candidates(source, from, to)) {
            changed = changed
                    || (candidate.read(source, from, to, new byte[1], 0) != PlainForm.NOT_PLAIN && adopt(candidate));
        }
        if (!changed) {
            spellOut();
        }
        add(source, from, to);
    }

    /** Takes another form if all cells so far have it too, as whole numbers have either decimal mark. */
    private boolean adopt(PlainForm next) {
        PlainForm old = form;
        if (old == null) {
            form = next;
            reserve(capacity);
            return true;
        }
        byte[] spelled = new byte[PlainForm.LONGEST];
        byte[] ignored = new byte[1];
        for (int row = firstFilled(); row < size; row = nulls.nextClearBit(row + 1)) {
            int length = old.write(longs[row], scales[row], spelled, 0);
            if (next.read(spelled, 0, length, ignored, 0) == PlainForm.NOT_PLAIN) {
                return false;
            }
        }
        for (int row = firstFilled(); row < size; row = nulls.nextClearBit(row + 1)) {
            longs[row] = next.read(spelled, 0, old.write(longs[row], scales[row], spelled, 0), scales, row);
        }
        form = next;
        return true;
    }

    private void spellOut() {
        int rows = size;
        offsets = Heap.allocate(4L * (capacity + 1), () -> new int[capacity + 1]);
        byte[] spelled = new byte[PlainForm.LONGEST];
        for (size = 0; size < rows; ) {
            addText(
                    spelled,
                    0,
                    form == null || nulls.get(size) ? 0 : form.write(longs[size], scales[size], spelled, 0));
        }
        isText = true;
        form = null;
        Heap.release(9L * longs.length);
        longs = new long[0];
        scales = new byte[0];
    }

    private void addText(byte[] source, int from, int length) {
        int at = makeRoom(length);
        TextColumn.copy(source, from, bytes, at, length);
        hasApostrophe |= length > 0 && source[from] == '\'';
        offsets[++size] = at + length;
    }

    /** Returns where the next text starts. */
    private int makeRoom(int length) {
        int at = offsets[size];
        if (length > bytes.length - TextColumn.PADDING - at) {
            resizeBytes(Heap.grown(bytes.length, (long) at + length + TextColumn.PADDING));
        }
        return at;
    }

    private void resizeBytes(int length) {
        bytes = length == bytes.length ? bytes : Heap.replace(bytes.length, length, () -> Arrays.copyOf(bytes, length));
    }
}
