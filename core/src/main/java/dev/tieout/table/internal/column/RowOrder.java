package dev.tieout.table.internal.column;

import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.rows.Rows;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Orders rows by their cells in some columns, left to right. Ascending puts NULL last, and descending first. */
public final class RowOrder implements IntBinaryOperator {
    private static final int FEW = 64;
    private static final long BYTES_PER_SORTED_ROW = 32;

    private final Column[] columns;
    private final BitSet descending;

    public RowOrder(List<? extends Column> columns, BitSet descending) {
        this.columns = columns.toArray(new Column[0]);
        this.descending = descending;
    }

    public static RowOrder ascending(List<? extends Column> columns) {
        return new RowOrder(columns, new BitSet(0));
    }

    @Override
    public int applyAsInt(int row, int otherRow) {
        for (int i = 0; i < columns.length; i++) {
            int order = columns[i].compare(row, columns[i], otherRow);
            if (order != 0) {
                return descending.get(i) ? -order : order;
            }
        }
        return 0;
    }

    /**
     * Returns the order of some scattered rows, by their places in the array. It fetches a column's cells for all of them at
     * once, when it first needs one, which is far quicker than waiting for each in turn. It is for one thread.
     */
    public IntBinaryOperator among(int[] rows) {
        @Nullable Column[] fetched = new Column[columns.length];
        return (place, otherPlace) -> {
            for (int i = 0; i < columns.length; i++) {
                Column cells = fetched[i] != null ? fetched[i] : columns[i].take(rows);
                fetched[i] = cells;
                int order = cells.compare(place, cells, otherPlace);
                if (order != 0) {
                    return descending.get(i) ? -order : order;
                }
            }
            return 0;
        };
    }

    public int[] sorted(int rowCount) {
        int[] rows = Rows.upTo(rowCount);
        sort(rows, 0, rowCount);
        return rows;
    }

    /** Sorts part of the array, and keeps equal rows in their order. */
    public void sort(int[] rows, int from, int to) {
        sort(rows, from, to, 0, 0);
    }

    /** Sorts on one word of one column at a time, so that each cell is fetched once and not at every comparison. */
    private void sort(int[] rows, int from, int to, int firstColumn, int firstWord) {
        int index = firstColumn;
        int word = firstWord;
        if (to - from <= FEW || word > FEW) {
            Rows.sort(rows, from, to, this);
            return;
        }
        Heap.require(BYTES_PER_SORTED_ROW * (to - from));
        long[] keys = new long[to - from];
        for (; index < columns.length; index++, word = 0) {
            for (; columns[index].sortKeys(rows, from, word, keys); word++) {
                if (RadixSort.sort(keys, rows, from, descending.get(index))) {
                    for (int start = 0, end = 1; end <= keys.length; end++) {
                        if (end == keys.length || keys[end] != keys[start]) {
                            sort(rows, from + start, from + end, index, word + 1);
                            start = end;
                        }
                    }
                    return;
                }
            }
        }
    }

    /**
     * The distinct keys of some rows in ascending order, with NULL last.
     *
     * @param ofRow each row's place among the distinct keys
     * @param examples for each place, the first row with that key
     */
    public record Ranks(int[] ofRow, int[] examples) {
        public static Ranks of(List<? extends Column> keys, int rows) {
            RowOrder order = RowOrder.ascending(keys);
            int[] sorted = order.sorted(rows);
            int[] ofRow = Heap.ints(rows);
            IntList examples = new IntList();
            for (int i = 0; i < rows; i++) {
                if (i == 0 || order.applyAsInt(sorted[i - 1], sorted[i]) != 0) {
                    examples.add(sorted[i]);
                }
                ofRow[sorted[i]] = examples.size() - 1;
            }
            return new Ranks(ofRow, examples.toArray());
        }
    }
}
