package dev.tieout.table.internal.column;

import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.job.Heap;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable column. Constructors adopt their arrays and accessors share them, so nobody may write to them. A NULL
 * cell holds zero or the empty text.
 *
 * <p>Methods that take a second column need it in the same layout, as {@link Aligned} gives it.
 */
public abstract sealed class Column permits TextColumn, WordColumn {
    private static final long NULL_HASH = 0x5851F42D4C957F2DL;

    final ColumnType type;
    final int size;
    final BitSet nulls;
    final boolean hasNulls;

    Column(ColumnType type, int size, BitSet nulls) {
        this.type = type;
        this.size = size;
        this.nulls = nulls;
        this.hasNulls = !nulls.isEmpty();
    }

    /** Returns a column of values that {@link Values#canonical} accepts. */
    public static Column of(ColumnType type, List<? extends @Nullable Object> values) {
        ColumnBuilder builder = ColumnBuilder.of(type, values.size());
        values.forEach(value -> builder.add(value == null ? null : Values.canonical(value)));
        return builder.build();
    }

    public static Column ofNulls(ColumnType type, int size) {
        Heap.reserve(8L * size);
        BitSet nulls = new BitSet(size);
        nulls.set(0, size);
        return type == ColumnType.TEXT
                ? new TextColumn(new byte[0], new int[size + 1], size, nulls)
                : new WordColumn(type, 0, new long[size], size, nulls);
    }

    /** Returns a column that tells only whether a row is among these. */
    public static Column ofFlags(BitSet rows, int size) {
        return new WordColumn(ColumnType.BOOLEAN, 0, Heap.allocate(8L * size, () -> new long[size]), size, rows);
    }

    /** Joins columns of one type, end to end. */
    public static Column concat(List<? extends Column> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        int size = Heap.arrayLength(parts.stream().mapToLong(Column::size).sum());
        BitSet nulls = new BitSet();
        int start = 0;
        for (Column part : parts) {
            for (int row = part.nulls.nextSetBit(0); row >= 0; row = part.nulls.nextSetBit(row + 1)) {
                nulls.set(start + row);
            }
            start += part.size;
        }
        return parts.get(0) instanceof TextColumn
                ? TextColumn.join(parts.stream().map(TextColumn.class::cast).toList(), size, nulls)
                : WordColumn.join(parts.stream().map(WordColumn.class::cast).toList(), size, nulls);
    }

    public final ColumnType type() {
        return type;
    }

    public final int size() {
        return size;
    }

    public final BitSet nulls() {
        return nulls;
    }

    public final boolean isNull(int row) {
        return hasNulls && nulls.get(row);
    }

    public final boolean hasValues() {
        return size > 0 && (!hasNulls || nulls.nextClearBit(0) < size);
    }

    public final @Nullable Object value(int row) {
        return isNull(row) ? null : present(row);
    }

    /** Returns the cell as {@link Values#text} writes it, or null for NULL. */
    public final @Nullable String text(int row) {
        return isNull(row) ? null : Values.text(present(row));
    }

    /** Returns the cells as {@link #text} gives them. */
    public final TextColumn asText() {
        if (this instanceof TextColumn texts) {
            return texts;
        }
        TextBuilder texts = new TextBuilder(size);
        for (int row = 0; row < size; row++) {
            texts.add(text(row));
        }
        return texts.build();
    }

    /** Returns a column of whole numbers as text, and any other as it is. */
    public final Column digitsAsText() {
        return this instanceof WordColumn numbers && type == ColumnType.NUMBER && Numbers.allWhole(numbers)
                ? Numbers.digits(numbers)
                : this;
    }

    /** Returns the size of its arrays. */
    public abstract long heapBytes();

    /** Returns a cell that is not NULL. */
    public abstract Object present(int row);

    /** Returns these rows, in this order. A negative row gives NULL. */
    public final Column take(int[] rows) {
        BitSet takenNulls = new BitSet();
        for (int i = 0; i < rows.length; i++) {
            if (rows[i] < 0 || isNull(rows[i])) {
                takenNulls.set(i);
            }
        }
        return take(rows, takenNulls);
    }

    abstract Column take(int[] rows, BitSet takenNulls);

    /** Orders two cells, with NULL last and equal to NULL. */
    public final int compare(int row, Column other, int otherRow) {
        if (hasNulls || other.hasNulls) {
            boolean isNull = isNull(row);
            if (isNull != other.isNull(otherRow)) {
                return isNull ? 1 : -1;
            }
        }
        return comparePresent(row, other, otherRow);
    }

    abstract int comparePresent(int row, Column other, int otherRow);

    /** Returns how many cells in a row, up to a most, are equal here and there. */
    public final int equalRun(int from, Column other, int otherFrom, int most) {
        int run = equalPresentRun(from, other, otherFrom, most);
        for (int i = 0; i < run && (hasNulls || other.hasNulls); i++) {
            if (isNull(from + i) != other.isNull(otherFrom + i)) {
                return i;
            }
        }
        return run;
    }

    abstract int equalPresentRun(int from, Column other, int otherFrom, int most);

    /**
     * Gives a cell a series of unsigned words that sort as the cells do, and fills keys with one word of it for each row
     * from an offset on. Returns false once the series of all these rows has ended.
     */
    final boolean sortKeys(int[] rows, int offset, int word, long[] keys) {
        if (word > 0) {
            return presentSortKeys(rows, offset, word - 1, keys);
        }
        for (int i = 0; i < keys.length; i++) {
            keys[i] = isNull(rows[offset + i]) ? 1 : 0;
        }
        return true;
    }

    abstract boolean presentSortKeys(int[] rows, int offset, int word, long[] keys);

    /** Mixes the cells from one row up to another into hashes[0] and onward. */
    final void hash(int from, int to, long[] hashes) {
        hashPresent(from, to, hashes);
        if (hasNulls) {
            for (int row = nulls.nextSetBit(from); row >= 0 && row < to; row = nulls.nextSetBit(row + 1)) {
                hashes[row - from] ^= NULL_HASH;
            }
        }
    }

    abstract void hashPresent(int from, int to, long[] hashes);

    /** Sets the difference of each pair of this column's row and the other column's. */
    final void markDifferences(Column other, RowPairs pairs) {
        markPresentDifferences(other, pairs);
        for (int i = 0; i < pairs.count && (hasNulls || other.hasNulls); i++) {
            pairs.differences[i] |= isNull(pairs.row(i)) ^ other.isNull(pairs.otherRow(i)) ? 1 : 0;
        }
    }

    abstract void markPresentDifferences(Column other, RowPairs pairs);

    static long mix(long hash, long word) {
        long product = (hash ^ word) * 0x9E3779B97F4A7C15L;
        return product ^ (product >>> 29);
    }
}
