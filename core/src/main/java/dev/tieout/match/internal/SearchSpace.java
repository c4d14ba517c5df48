package dev.tieout.match.internal;

import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/**
 * Rows of two sides, indexed to find each other: hashed on the keys that must be equal, and within each key in a tree
 * over the axes. Items are the left rows and then the right rows.
 */
final class SearchSpace {
    /** Work on one key, whose two sides are given as trees. One task serves many keys, on one thread. */
    interface KeyTask {
        void run(CandidateTree left, CandidateTree right);
    }

    final Axis[] axes;
    final int rankedAxes;
    final IntBinaryOperator order;
    final Buckets buckets;
    final int itemCount;
    final Job job;

    /**
     * Candidates are ranked by their gaps on the first rankedAxes axes, then by the order, which compares two items of
     * one side and calls no two different items equal.
     */
    SearchSpace(Buckets buckets, List<Axis> axes, int rankedAxes, IntBinaryOperator order, int itemCount, Job job) {
        this.axes = axes.toArray(new Axis[0]);
        this.rankedAxes = rankedAxes;
        this.order = order;
        this.buckets = buckets;
        this.itemCount = itemCount;
        this.job = job;
    }

    /** Visits every key that both sides have, in parallel. */
    void forEachKey(Supplier<KeyTask> tasks) {
        buckets.inParallel(job, (from, to) -> Heap.step(() -> run(tasks.get(), from, to)));
    }

    private void run(KeyTask task, int fromKey, int toKey) {
        CandidateTree left = new CandidateTree(this);
        CandidateTree right = new CandidateTree(this);
        for (int key = fromKey; key < toKey; key++) {
            left.reset(buckets.start(key), buckets.split(key));
            right.reset(buckets.split(key), buckets.end(key));
            task.run(left, right);
        }
    }

    /** Runs a task that fills in each item's partner, and returns the partners. */
    int[] partners(Function<int[], KeyTask> tasks) {
        int[] partners = Rows.filled(itemCount, -1);
        forEachKey(() -> tasks.apply(partners));
        return partners;
    }

    /** Returns each item's best candidate on the other side, or -1. Only the wanted items are looked up. */
    int[] bestCandidates(IntPredicate wanted) {
        return partners(best -> (left, right) -> {
            int size = left.size() + right.size();
            CandidateTree[] sides = {left, right};
            // Building a tree also orders its items so that one search finds the nodes of the last still in the cache.
            boolean[] searched = {right.has(wanted), left.has(wanted)};
            job.parallel(2, size, side -> {
                if (searched[side]) {
                    sides[side].build();
                }
            });
            job.parallel(2, size, side -> lookUp(sides[side], sides[1 - side], wanted, best));
        });
    }

    private static void lookUp(CandidateTree queries, CandidateTree candidates, IntPredicate wanted, int[] best) {
        for (int i = 0; i < queries.size(); i++) {
            int item = queries.item(i);
            if (wanted.test(item)) {
                best[item] = candidates.search.best(item);
            }
        }
    }
}
