package dev.tieout.match.internal;

import java.util.Arrays;

/** Parts a slice of a {@link CandidateTree} near its median, along the axis where that helps a search most. */
final class TreeSplitter {
    /** The items are alike on every axis, and were just halved. */
    static final int NO_AXIS = -1;

    private static final int SAMPLE = 9;

    private final SearchSpace space;
    private final int[] items;
    private final int[] sample = new int[SAMPLE];
    private final long[] keys = new long[SAMPLE];
    private long seed = 1;
    private int axis;

    TreeSplitter(SearchSpace space) {
        this.space = space;
        this.items = space.buckets.items;
    }

    /** Returns the axis of the last split. */
    int axis() {
        return axis;
    }

    /** Reorders the slice, and returns a slot inside it before which all positions are lower than from there on. */
    int split(int from, int to, int depth) {
        drawSample(from, to);
        axis = chooseAxis(depth);
        if (axis == NO_AXIS) {
            sample[0] = unlikeItem(from, to, sample[1]);
            axis = chooseAxis(depth);
        }
        // The sample has two positions on this axis, so both parts get an item.
        return axis == NO_AXIS ? (from + to) >>> 1 : partition(from, to, axis, sampledPivot(axis));
    }

    /** No order of input can predict the sample. */
    private void drawSample(int from, int to) {
        for (int i = 0; i < SAMPLE; i++) {
            seed = seed * 6364136223846793005L + 1442695040888963407L;
            sample[i] = items[from + (int) (((seed >>> 32) * (to - from)) >>> 32)];
        }
    }

    /** Returns an item of the slice that differs from this one on some axis, or else this one. */
    private int unlikeItem(int from, int to, int item) {
        for (Axis each : space.axes) {
            for (int slot = from; slot < to; slot++) {
                if (each.positions[items[slot]] != each.positions[item]) {
                    return items[slot];
                }
            }
        }
        return item;
    }

    /**
     * Takes the axis on which the sample spans the most tolerances, so that a search reaches only a few nodes of about one
     * tolerance each way. Within those, only the first axis that still tells the items apart matters. Where gaps do not
     * rank, the axes take turns.
     */
    private int chooseAxis(int depth) {
        Axis[] axes = space.axes;
        int chosen = NO_AXIS;
        double mostSpanned = 1;
        for (int turn = 0; turn < axes.length; turn++) {
            int a = space.rankedAxes > 0 ? turn : (depth + turn) % axes.length;
            long min = Long.MAX_VALUE;
            long max = Long.MIN_VALUE;
            for (int item : sample) {
                min = Math.min(min, axes[a].positions[item]);
                max = Math.max(max, axes[a].positions[item]);
            }
            double spanned = min == max || space.rankedAxes == 0 ? 0 : axes[a].tolerancesBetween(min, max);
            if (spanned > mostSpanned || (chosen == NO_AXIS && min < max)) {
                chosen = a;
                mostSpanned = Math.max(mostSpanned, spanned);
            }
        }
        return chosen;
    }

    /** Returns about the median position of a slice, such that some item is below it. */
    long pivot(int from, int to, int onAxis) {
        drawSample(from, to);
        return sampledPivot(onAxis);
    }

    private long sampledPivot(int onAxis) {
        for (int i = 0; i < SAMPLE; i++) {
            keys[i] = space.axes[onAxis].positions[sample[i]];
        }
        Arrays.sort(keys);
        return keys[SAMPLE / 2] == keys[0] ? keys[0] + 1 : keys[SAMPLE / 2];
    }

    /** Moves the items below the pivot to the front, and returns where the others start. */
    int partition(int from, int to, int onAxis, long pivot) {
        long[] positions = space.axes[onAxis].positions;
        int middle = from;
        for (int slot = from; slot < to; slot++) {
            int item = items[slot];
            items[slot] = items[middle];
            items[middle] = item;
            middle += isBelow(positions[item], pivot);
        }
        return middle;
    }

    /** Returns 1 or 0, without a branch, which the processor would guess wrong half of the time. */
    private static int isBelow(long a, long b) {
        long difference = a - b;
        return (int) ((difference ^ ((a ^ b) & (difference ^ a))) >>> 63);
    }
}
