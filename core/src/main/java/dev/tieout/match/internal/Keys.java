package dev.tieout.match.internal;

import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.Aligned;
import dev.tieout.table.internal.Column;
import dev.tieout.table.internal.Grouping;
import dev.tieout.table.internal.Heap;
import dev.tieout.table.internal.IntList;
import dev.tieout.table.internal.Rows;
import dev.tieout.table.internal.WordColumn;
import dev.tieout.table.internal.Work;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Groups two sides by aligned key columns. */
public final class Keys {
    private Keys() {}

    /** See {@link Grouping#leaders}. A NaN or an infinity never shares a group with a number. */
    public static int[] leaders(List<Aligned> keys, int leftCount, int rightCount, Work work) {
        List<Column> left = new ArrayList<>();
        List<Column> right = new ArrayList<>();
        for (Aligned key : keys) {
            left.add(key.left());
            right.add(key.right());
            if (!key.leftInvalid().isEmpty() || !key.rightInvalid().isEmpty()) {
                left.add(flags(key.leftInvalid(), leftCount));
                right.add(flags(key.rightInvalid(), rightCount));
            }
        }
        return Grouping.leaders(left, leftCount, right, rightCount, work);
    }

    /**
     * Makes partners of the two rows of each key that both sides have once, which is the common case and needs no index.
     * Returns the items of the keys with more rows, whose partners the caller must set. Excluded items get none; a key's
     * rows are excluded all together.
     */
    static int[] pairSoleRows(int[] leaders, int leftCount, BitSet excluded, int[] partners, Work work) {
        for (int item = excluded.nextSetBit(0); item >= 0; item = excluded.nextSetBit(item + 1)) {
            leaders[item] = item;
        }
        // Of several right rows that write to one leader, any may win. The others then see that they lost.
        work.blocks(leaders.length - leftCount, (from, to) -> {
            for (int item = leftCount + from; item < leftCount + to; item++) {
                int leader = leaders[item];
                if (leader < leftCount) {
                    partners[leader] = item;
                    partners[item] = leader;
                }
            }
        });
        BitSet crowded = new BitSet(0);
        work.blocks(leaders.length, (from, to) -> {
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
                flags(columns.left().nulls(), columns.left().size()),
                flags(columns.right().nulls(), columns.right().size()));
    }

    private static Column flags(BitSet rows, int size) {
        return new WordColumn(ColumnType.BOOLEAN, 0, Heap.allocate(8L * size, () -> new long[size]), size, rows);
    }
}
