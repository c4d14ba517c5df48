package dev.tieout.match.internal;

import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Grouping;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Pairs rows whose condition columns are identical. No pair can be closer, so these are settled first. */
final class ExactPairs {
    private ExactPairs() {}

    /** Sets partners[item] for both items of each pair. */
    static void pair(BoundPass pass, BitSet unmatchable, int[] partners, Job job) {
        List<Aligned> columns = new ArrayList<>();
        for (BoundCondition condition : pass.conditions) {
            columns.add(condition.values());
        }
        int[] leaders = Grouping.leaders(columns, pass.leftCount, pass.rightCount, job);
        int[] crowded = Keys.pairSoleRows(leaders, pass.leftCount, unmatchable, partners, job);
        if (crowded.length > 0) {
            pairCopies(pass, new Buckets(leaders, pass.leftCount, crowded), partners, job);
        }
    }

    /** Where a side has a key more than once, the rows that sort first pair with each other. */
    private static void pairCopies(BoundPass pass, Buckets groups, int[] partners, Job job) {
        int[] items = groups.items;
        groups.inParallel(job, (from, to) -> {
            Heap.step(() -> {
                pass.sortByCells(items, from, to, groups::start, groups::split);
                pass.sortByCells(items, from, to, groups::split, groups::end);
            });
            for (int group = from; group < to; group++) {
                int start = groups.start(group);
                int split = groups.split(group);
                int end = groups.end(group);

                for (int i = start; i < split; i++) {
                    partners[items[i]] = split + (i - start) < end ? items[split + (i - start)] : -1;
                }
                for (int i = split; i < end; i++) {
                    partners[items[i]] = start + (i - split) < split ? items[start + (i - split)] : -1;
                }
            }
        });
    }
}
