package dev.tieout.table.internal.column;

import java.util.Arrays;

/** A stable sort of rows by unsigned 64-bit keys, which skips the bytes that all keys share. */
final class RadixSort {
    private RadixSort() {}

    /** Sorts the keys, and with them the rows that start at an offset. Returns false if all keys are equal. */
    static boolean sort(long[] keys, int[] rows, int offset, boolean descending) {
        long varying = 0;
        for (long key : keys) {
            varying |= key ^ keys[0];
        }
        if (varying == 0) {
            return false;
        }
        long[] fromKeys = keys;
        int[] fromRows = Arrays.copyOfRange(rows, offset, offset + keys.length);
        long[] toKeys = new long[keys.length];
        int[] toRows = new int[keys.length];
        int flip = descending ? 0xFF : 0;
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            if ((varying >>> shift & 0xFF) != 0) {
                scatter(fromKeys, fromRows, toKeys, toRows, shift, flip);
                long[] spareKeys = fromKeys;
                int[] spareRows = fromRows;
                fromKeys = toKeys;
                fromRows = toRows;
                toKeys = spareKeys;
                toRows = spareRows;
            }
        }
        System.arraycopy(fromKeys, 0, keys, 0, keys.length);
        System.arraycopy(fromRows, 0, rows, offset, keys.length);
        return true;
    }

    private static void scatter(long[] keys, int[] rows, long[] toKeys, int[] toRows, int shift, int flip) {
        int[] starts = new int[257];
        for (long key : keys) {
            starts[((int) (key >>> shift & 0xFF) ^ flip) + 1]++;
        }
        for (int digit = 1; digit < starts.length; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (int i = 0; i < keys.length; i++) {
            int at = starts[(int) (keys[i] >>> shift & 0xFF) ^ flip]++;
            toKeys[at] = keys[i];
            toRows[at] = rows[i];
        }
    }
}
