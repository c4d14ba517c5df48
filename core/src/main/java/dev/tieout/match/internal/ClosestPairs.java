package dev.tieout.match.internal;

import dev.tieout.table.internal.rows.IntList;

/**
 * Pairs one key's rows closest first, without listing the candidate pairs. It walks from a row to its best candidate, to
 * that one's best, and so on. The steps only get shorter, so the walk ends at two rows that are each other's best: a pair
 * that nothing closer can take a row from.
 */
final class ClosestPairs implements SearchSpace.KeyTask {
    private final int[] partners;
    private final IntList chain = new IntList();

    ClosestPairs(int[] partners) {
        this.partners = partners;
    }

    @Override
    public void run(CandidateTree left, CandidateTree right) {
        // In the tree's order, one search finds the nodes of the last one still in the cache.
        left.build();
        for (int i = 0; i < left.size(); i++) {
            if (partners[left.item(i)] < 0) {
                chain.add(left.item(i));
                follow(left, right);
            }
        }
    }

    private void follow(CandidateTree left, CandidateTree right) {
        while (chain.size() > 0) {
            int length = chain.size();
            int last = chain.get(length - 1);
            CandidateTree own = length % 2 == 1 ? left : right;
            CandidateTree other = length % 2 == 1 ? right : left;
            int best = other.best(last);
            if (best < 0) {
                chain.truncate(length - 1);
            } else if (length > 1 && best == chain.get(length - 2)) {
                partners[last] = best;
                partners[best] = last;
                own.remove(last);
                other.remove(best);
                chain.truncate(length - 2);
            } else {
                chain.add(best);
            }
        }
    }
}
