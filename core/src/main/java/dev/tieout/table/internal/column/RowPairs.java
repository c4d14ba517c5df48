package dev.tieout.table.internal.column;

/** A batch of pairs of rows that are compared column by column. One batch is filled again and again. */
final class RowPairs {
    final int[] rows;
    final int[] otherRows;

    /** Non-zero for each pair that has been found to differ. */
    final long[] differences;

    /** Three words for each pair, for a column to work in. */
    final long[] fetched;

    int count;

    RowPairs(int capacity) {
        rows = new int[capacity];
        otherRows = new int[capacity];
        differences = new long[capacity];
        fetched = new long[3 * capacity];
    }
}
