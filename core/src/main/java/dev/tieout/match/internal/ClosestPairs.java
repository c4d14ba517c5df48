package dev.tieout.match.internal;

import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.rows.Rows;
import java.util.BitSet;
import java.util.List;

/**
 * Pairs one key's rows closest first, without listing the candidate pairs. It walks from a row to its best candidate, to
 * that one's best, and so on. The steps only get shorter, so the walk ends at two rows that are each other's best: a pair
 * that nothing closer can take a row from.
 *
 * <p>Within a {@link Slab}, a walk is given up as soon as a row beyond its edge could be as near. Those rows wait for the
 * walk over the whole key, so the pairs are the same however the key was cut.
 */
final class ClosestPairs implements SearchSpace.KeyTask {
    private final int[] partners;
    private final long min;
    private final long max;
    private final IntList chain = new IntList();

    /** By index, the left rows and the right rows whose walks were given up. */
    private final BitSet[] waiting = {new BitSet(0), new BitSet(0)};

    /** Pairs the rows of whole keys that have no partner yet. */
    ClosestPairs(int[] partners) {
        this(partners, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    private ClosestPairs(int[] partners, long min, long max) {
        this.partners = partners;
        this.min = min;
        this.max = max;
    }

    /** Returns each item's partner, or -1. */
    static int[] partners(SearchSpace space) {
        int[] partners = Rows.filled(space.itemCount, -1);
        List<Slab> slabs = Slab.ofLargeKeys(space);
        space.job.runs(
                slabs.size(),
                space.itemCount,
                (from, to) -> Heap.step(() -> {
                    CandidateTree left = new CandidateTree(space);
                    CandidateTree right = new CandidateTree(space);
                    for (Slab slab : slabs.subList(from, to)) {
                        left.reset(slab.leftFrom(), slab.leftTo());
                        right.reset(slab.rightFrom(), slab.rightTo());
                        new ClosestPairs(partners, slab.min(), slab.max()).run(left, right);
                    }
                }));
        space.forEachKey(() -> new ClosestPairs(partners));
        return partners;
    }

    @Override
    public void run(CandidateTree left, CandidateTree right) {
        left.buildOfUnpaired(partners);
        right.buildOfUnpaired(partners);
        // In the tree's order, one search finds the nodes of the last one still in the cache.
        for (int index = 0; index < left.size(); index++) {
            if (!left.isRemoved(index) && !waiting[0].get(index)) {
                chain.add(index);
                follow(left, right);
            }
        }
    }

    private void follow(CandidateTree left, CandidateTree right) {
        while (chain.size() > 0) {
            int length = chain.size();
            int last = chain.get(length - 1);
            int previous = length > 1 ? chain.get(length - 2) : -1;
            CandidateTree own = length % 2 == 1 ? left : right;
            CandidateTree other = length % 2 == 1 ? right : left;
            int best = other.search.best(own, last, previous);
            if (best < 0) {
                chain.truncate(length - 1);
            } else if (waiting[length % 2].get(best) || !other.search.hasRivalsOnlyWithin(min, max)) {
                for (int i = 0; i < length; i++) {
                    waiting[i % 2].set(chain.get(i));
                }
                chain.truncate(0);
            } else if (best == previous) {
                partners[own.item(last)] = other.item(best);
                partners[other.item(best)] = own.item(last);
                own.remove(last);
                other.remove(best);
                chain.truncate(length - 2);
            } else {
                chain.add(best);
            }
        }
    }
}
