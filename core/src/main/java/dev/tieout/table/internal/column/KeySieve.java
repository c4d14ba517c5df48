package dev.tieout.table.internal.column;

import dev.tieout.table.internal.job.Job;
import java.util.BitSet;
import java.util.List;

/** Lets through every row that has one of some keys, and few others. It spares a search the rest of a large table. */
public final class KeySieve {
    /** About one other row in 2 to this power passes. */
    private static final int SPARE_BITS = 6;

    private static final int MOST_BITS = 26;

    private final long[] holes;
    private final int shift;

    /** Takes the keys that these rows have. */
    public KeySieve(List<Column> keys, int[] rows) {
        int bits = Math.min(MOST_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(rows.length) + SPARE_BITS);
        this.holes = new long[(1 << bits) / Long.SIZE];
        this.shift = Long.SIZE - bits;
        for (long hash : hashes(keys.stream().map(key -> key.take(rows)).toList(), 0, rows.length)) {
            int hole = hole(hash);
            holes[hole >>> 6] |= 1L << hole;
        }
    }

    /** Returns the rows that pass, of columns in the same layout as those that gave the keys. */
    public BitSet sift(List<Column> keys, int rowCount, Job job) {
        long[] passed = new long[(rowCount + 63) / 64];
        job.blocks(rowCount, (from, to) -> {
            long[] hashes = hashes(keys, from, to);
            for (int row = from; row < to; row++) {
                int hole = hole(hashes[row - from]);
                passed[row >>> 6] |= (holes[hole >>> 6] >>> hole & 1) << row;
            }
        });
        return BitSet.valueOf(passed);
    }

    private int hole(long hash) {
        return (int) (Column.mix(hash, 0) >>> shift);
    }

    private static long[] hashes(List<Column> keys, int from, int to) {
        long[] hashes = new long[to - from];
        keys.forEach(key -> key.hash(from, to, hashes));
        return hashes;
    }
}
