package dev.tieout.table.internal.column;

import java.util.function.IntConsumer;

/** Compares the cells of many pairs of rows, a batch at a time. It is for one thread. */
public final class RowPairs {
    private static final int BATCH = 512;

    /** Non-zero for each pair of the batch that differs. */
    final long[] differences;

    // Room for a column to work in.
    final long[] fetched;
    final int[] starts;
    final int[] ends;

    int count;

    private long[] pairs = {};
    private int offset;

    public RowPairs(int mostPairs) {
        int capacity = Math.min(BATCH, mostPairs);
        differences = new long[capacity];
        fetched = new long[capacity];
        starts = new int[capacity];
        ends = new int[capacity];
    }

    public static long pair(int row, int otherRow) {
        return (long) row << Integer.SIZE | otherRow;
    }

    /** Reports the first row of each pair in a range whose cells differ. The columns are aligned, and NULL equals NULL. */
    public void findDifferent(Column column, Column other, long[] all, int from, int to, IntConsumer different) {
        pairs = all;
        for (offset = from; offset < to; offset += count) {
            count = Math.min(differences.length, to - offset);
            column.markDifferences(other, this);
            for (int i = 0; i < count; i++) {
                if (differences[i] != 0) {
                    different.accept(row(i));
                }
            }
        }
    }

    int row(int pair) {
        return (int) (pairs[offset + pair] >>> Integer.SIZE);
    }

    int otherRow(int pair) {
        return (int) pairs[offset + pair];
    }
}
