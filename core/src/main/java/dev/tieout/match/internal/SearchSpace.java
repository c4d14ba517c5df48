package dev.tieout.match.internal;

import dev.tieout.table.internal.Aligned;
import dev.tieout.table.internal.Rows;
import dev.tieout.table.internal.Work;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/**
 * Rows of two sides, indexed to find each other: hashed on the keys that must be equal, and within each key in a tree
 * over the axes. Items are the left rows and then the right rows.
 */
public final class SearchSpace {
    /** Work on one key, whose two sides are given as trees. One task serves many keys, on one thread. */
    public interface KeyTask {
        void run(CandidateTree left, CandidateTree right);
    }

    final Axis[] axes;
    final int rankedAxes;
    final IntBinaryOperator order;
    final Buckets buckets;
    final boolean[] removed;
    final int[] slots;
    final Work work;

    /**
     * Candidates are ranked by their gaps on the first rankedAxes axes, then by the order, which compares two items of
     * one side and calls no two different items equal.
     */
    public SearchSpace(
            List<Aligned> keys,
            int leftCount,
            int rightCount,
            List<Axis> axes,
            int rankedAxes,
            IntBinaryOperator order,
            Work work) {
        this.axes = axes.toArray(new Axis[0]);
        this.rankedAxes = rankedAxes;
        this.order = order;
        this.buckets = new Buckets(
                Keys.leaders(keys, leftCount, rightCount, work), leftCount, Rows.upTo(leftCount + rightCount));
        this.removed = new boolean[leftCount + rightCount];
        this.slots = new int[leftCount + rightCount];
        this.work = work;
    }

    /** Visits every key that both sides have, in parallel. */
    public void forEachKey(Supplier<KeyTask> tasks) {
        buckets.inParallel(work, (from, to) -> {
            KeyTask task = tasks.get();
            CandidateTree left = new CandidateTree(this);
            CandidateTree right = new CandidateTree(this);
            for (int group = from; group < to; group++) {
                if (buckets.start(group) < buckets.split(group)) {
                    left.reset(buckets.start(group), buckets.split(group));
                    right.reset(buckets.split(group), buckets.end(group));
                    task.run(left, right);
                }
            }
        });
    }

    /** Returns each item's best candidate on the other side, or -1. Only the wanted items are looked up. */
    public int[] bestCandidates(IntPredicate wanted) {
        int[] best = Rows.filled(slots.length, -1);
        forEachKey(() -> (left, right) -> {
            lookUp(left, right, wanted, best);
            lookUp(right, left, wanted, best);
        });
        return best;
    }

    private static void lookUp(CandidateTree queries, CandidateTree candidates, IntPredicate wanted, int[] best) {
        for (int i = 0; i < queries.size(); i++) {
            int item = queries.item(i);
            if (wanted.test(item)) {
                best[item] = candidates.best(item);
            }
        }
    }
}
