package dev.tieout.table.internal.rows;

import dev.tieout.table.internal.job.Heap;

/** A growing list of ints. */
public final class IntList {
    private int[] values = new int[16];
    private int size;

    public void add(int value) {
        if (size == values.length) {
            values = copy(Heap.grown(size, 2L * size));
        }
        values[size++] = value;
    }

    public int get(int index) {
        return values[index];
    }

    public int size() {
        return size;
    }

    /** Keeps the first values only. */
    public void truncate(int newSize) {
        size = newSize;
    }

    public int[] toArray() {
        return copy(size);
    }

    private int[] copy(int length) {
        int[] copy = Heap.ints(length);
        System.arraycopy(values, 0, copy, 0, size);
        return copy;
    }
}
