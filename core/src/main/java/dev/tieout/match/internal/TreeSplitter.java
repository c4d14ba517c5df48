package dev.tieout.match.internal;

/** Halves a slice of a {@link CandidateTree} along the axis where that helps a search most. */
final class TreeSplitter {
    private static final int SAMPLE = 16;

    private final SearchSpace space;
    private final int[] items;
    private long[] keys = new long[0];
    private long pivotSeed = 1;

    TreeSplitter(SearchSpace space) {
        this.space = space;
        this.items = space.buckets.items;
    }

    /** Reorders the slice so that no item before the middle has a higher position than one from the middle on. */
    void split(int from, int middle, int to, int depth) {
        if (space.axes.length == 0) {
            return;
        }
        long[] positions = chooseAxis(from, to, depth).positions;
        if (keys.length < to - from) {
            keys = new long[to - from];
        }
        for (int slot = from; slot < to; slot++) {
            keys[slot - from] = positions[items[slot]];
        }
        select(from, to - from, middle - from);
    }

    /**
     * Halves the axis on which the items span the most tolerances, so that a search reaches only a few nodes of about one
     * tolerance each way. Within those, only the first axis that still tells the items apart matters. Where gaps do not
     * rank, the axes take turns.
     */
    private Axis chooseAxis(int from, int to, int depth) {
        Axis[] axes = space.axes;
        Axis chosen = null;
        double mostSpanned = 1;
        for (int a = 0; a < axes.length; a++) {
            Axis axis = axes[space.rankedAxes > 0 ? a : (depth + a) % axes.length];
            long min = Long.MAX_VALUE;
            long max = Long.MIN_VALUE;
            for (int slot = from; slot < to; slot += Math.max(1, (to - from) / SAMPLE)) {
                min = Math.min(min, axis.positions[items[slot]]);
                max = Math.max(max, axis.positions[items[slot]]);
            }
            double spanned = min == max || space.rankedAxes == 0 ? 0 : axis.tolerancesBetween(min, max);
            if (spanned > mostSpanned || (chosen == null && min < max)) {
                chosen = axis;
                mostSpanned = Math.max(mostSpanned, spanned);
            }
        }
        return chosen != null ? chosen : axes[depth % axes.length];
    }

    /** Hoare's selection, with pivots that no order of input can predict. */
    private void select(int offset, int length, int target) {
        int low = 0;
        int high = length - 1;
        while (low < high) {
            pivotSeed = pivotSeed * 6364136223846793005L + 1442695040888963407L;
            long pivot = keys[low + (int) (((pivotSeed >>> 32) * (high - low + 1)) >>> 32)];
            int i = low;
            int j = high;
            while (i <= j) {
                while (keys[i] < pivot) {
                    i++;
                }
                while (keys[j] > pivot) {
                    j--;
                }
                if (i <= j) {
                    swap(offset, i++, j--);
                }
            }
            low = target > j ? i : low;
            high = target < i ? j : high;
        }
    }

    private void swap(int offset, int i, int j) {
        long key = keys[i];
        keys[i] = keys[j];
        keys[j] = key;
        int item = items[offset + i];
        items[offset + i] = items[offset + j];
        items[offset + j] = item;
    }
}
