package dev.tieout.match.internal;

import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.rows.Rows;
import java.util.BitSet;

/** What passes do with grouped keys. */
final class Keys {
    private Keys() {}

    /**
     * Makes partners of the two rows of each key that both sides have once, which is the common case and needs no index.
     * Returns the items of the keys with more rows, whose partners the caller must set. Excluded items get none; a key's
     * rows are excluded all together.
     */
    static int[] pairSoleRows(int[] leaders, int leftCount, BitSet excluded, int[] partners, Job job) {
        for (int item = excluded.nextSetBit(0); item >= 0; item = excluded.nextSetBit(item + 1)) {
            leaders[item] = item;
        }
        // Of several right rows that write to one leader, any may win. The others then see that they lost.
        job.blocks(leaders.length - leftCount, (from, to) -> {
            for (int item = leftCount + from; item < leftCount + to; item++) {
                int leader = leaders[item];
                if (leader < leftCount) {
                    partners[leader] = item;
                    partners[item] = leader;
                }
            }
        });
        BitSet crowded = new BitSet(0);
        job.blocks(leaders.length, (from, to) -> {
            IntList extras = new IntList();
            for (int item = from; item < to; item++) {
                int leader = leaders[item];
                if (leader < leftCount && leader != item && partners[leader] != item && partners[leader] >= 0) {
                    extras.add(item);
                }
            }
            synchronized (crowded) {
                for (int i = extras.size() - 1; i >= 0; i--) {
                    int leader = leaders[extras.get(i)];
                    crowded.set(extras.get(i));
                    crowded.set(partners[leader]);
                    crowded.set(leader);
                }
            }
        });
        return Rows.of(crowded);
    }

    /** Returns a key that tells only whether the cell is NULL. */
    static Aligned nullness(Aligned columns) {
        return Aligned.sameType(
                Column.ofFlags(columns.left().nulls(), columns.left().size()),
                Column.ofFlags(columns.right().nulls(), columns.right().size()));
    }
}
