package dev.tieout.match.internal;

import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Grouping;
import dev.tieout.table.internal.column.RowPairs;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Finds the rows that a comparison by key can leave aside, without hashing more than the key. */
final class IdenticalRows {
    private IdenticalRows() {}

    /** Returns the items whose key both sides have once, and whose two rows are identical in all of the fields. */
    static BitSet of(BoundPass keys, BoundPass fields, Job job) {
        int leftCount = keys.leftCount;
        int[] leaders = Grouping.leaders(
                keys.conditions.stream().map(BoundCondition::values).toList(), leftCount, keys.rightCount, job);
        int[] partners = Rows.filled(leaders.length, -1);
        BitSet unmatchable = keys.unmatchable();
        for (int item : Keys.pairSoleRows(leaders, leftCount, unmatchable, partners, job)) {
            partners[item] = -1;
        }
        Heap.reserve(8L * leftCount);
        List<long[]> blocks = job.map(Job.blockCount(leftCount), leftCount, block -> pairs(partners, leftCount, block));
        for (BoundCondition field : fields.conditions) {
            job.runs(blocks.size(), leftCount, (from, to) -> {
                RowPairs comparer = new RowPairs(leftCount);
                for (long[] pairs : blocks.subList(from, to)) {
                    Aligned cells = field.values();
                    comparer.findDifferent(
                            cells.left(), cells.right(), pairs, 0, pairs.length, row -> part(row, partners));
                }
            });
        }
        fields.unmatchable().stream().forEach(item -> part(item, partners));
        return Rows.matching(partners.length, item -> partners[item] >= 0, job);
    }

    private static long[] pairs(int[] partners, int leftCount, int block) {
        int from = block * Job.BLOCK;
        long[] pairs = new long[Math.min(Job.BLOCK, leftCount - from)];
        int count = 0;
        for (int row = from; row < from + pairs.length; row++) {
            if (partners[row] >= 0) {
                pairs[count++] = RowPairs.pair(row, partners[row] - leftCount);
            }
        }
        return Arrays.copyOf(pairs, count);
    }

    private static void part(int item, int[] partners) {
        if (partners[item] >= 0) {
            partners[partners[item]] = -1;
            partners[item] = -1;
        }
    }
}
