package dev.tieout.match.internal;

/** Pairs those rows of one key that are each other's sole candidate. */
final class UniquePairs implements SearchSpace.KeyTask {
    private final int[] partners;
    private int found;
    private int count;

    UniquePairs(int[] partners) {
        this.partners = partners;
    }

    @Override
    public void run(CandidateTree left, CandidateTree right) {
        left.build();
        for (int i = 0; i < left.size(); i++) {
            int item = left.item(i);
            int candidate = sole(item, right);
            if (candidate >= 0 && sole(candidate, left) == item) {
                partners[item] = candidate;
                partners[candidate] = item;
            }
        }
    }

    private int sole(int item, CandidateTree candidates) {
        count = 0;
        candidates.forEachCandidate(item, candidate -> {
            found = candidate;
            return ++count < 2;
        });
        return count == 1 ? found : -1;
    }
}
