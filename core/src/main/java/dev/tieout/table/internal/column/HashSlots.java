package dev.tieout.table.internal.column;

import java.util.Arrays;

/** An open-addressing table that remembers the first row with each hash. An entry is a hash above a row number. */
final class HashSlots {
    private static final long EMPTY = -1;

    private long[] slots;
    private int used;

    HashSlots(int expectedRows) {
        slots = new long[Integer.highestOneBit(expectedRows + 8) * 4];
    }

    void clear() {
        Arrays.fill(slots, EMPTY);
        used = 0;
    }

    /** Gives each entry whose hash was seen before the row that it was first seen with. */
    void assignLeaders(long[] entries, int from, int to, int[] leaders) {
        while (used + (to - from) > slots.length / 4 * 3) {
            grow();
        }
        long[] table = slots;
        int shift = Long.numberOfLeadingZeros(table.length - 1L);
        int added = 0;
        for (int i = from; i < to; i++) {
            long entry = entries[i];
            int at = (int) (entry >>> shift);
            long found = table[at];
            while (found != EMPTY && (found ^ entry) >>> 32 != 0) {
                at = (at + 1) & (table.length - 1);
                found = table[at];
            }
            if (found == EMPTY) {
                table[at] = entry;
                added++;
            } else {
                leaders[(int) entry] = (int) found;
            }
        }
        used += added;
    }

    private void grow() {
        long[] kept = Arrays.stream(slots).filter(slot -> slot != EMPTY).toArray();
        slots = new long[slots.length * 2];
        clear();
        assignLeaders(kept, 0, kept.length, new int[0]);
    }
}
