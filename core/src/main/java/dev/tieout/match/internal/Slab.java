package dev.tieout.match.internal;

import java.util.ArrayList;
import java.util.List;

/**
 * Those rows of one key whose positions on the first axis lie in a range. A large key is cut into slabs so that threads
 * can share it, and each slab's trees fit the cache.
 */
record Slab(int leftFrom, int leftTo, int rightFrom, int rightTo, long min, long max) {
    private static final int FEWEST_ITEMS = 1 << 12;
    private static final int SLABS_PER_KEY = 16;

    /** Reorders the items of each large key, and returns their slabs. Other keys have none. */
    static List<Slab> ofLargeKeys(SearchSpace space) {
        List<Slab> slabs = new ArrayList<>();
        Buckets keys = space.buckets;
        TreeSplitter splitter = new TreeSplitter(space);
        for (int key = 0; key < keys.count() && space.rankedAxes > 0 && space.axes[0].ranksByDistance(); key++) {
            int size = keys.end(key) - keys.start(key);
            if (size > 2 * FEWEST_ITEMS) {
                new Slab(
                                keys.start(key),
                                keys.split(key),
                                keys.split(key),
                                keys.end(key),
                                Long.MIN_VALUE,
                                Long.MAX_VALUE)
                        .cut(Math.max(FEWEST_ITEMS, size / SLABS_PER_KEY), splitter, slabs);
                space.job.checkpoint();
            }
        }
        return slabs;
    }

    private void cut(int most, TreeSplitter splitter, List<Slab> slabs) {
        if (leftFrom == leftTo || rightFrom == rightTo) {
            return;
        }
        if (size() > most) {
            long pivot = leftTo - leftFrom > rightTo - rightFrom
                    ? splitter.pivot(leftFrom, leftTo, 0)
                    : splitter.pivot(rightFrom, rightTo, 0);
            int leftMiddle = splitter.partition(leftFrom, leftTo, 0, pivot);
            int rightMiddle = splitter.partition(rightFrom, rightTo, 0, pivot);
            Slab lower = new Slab(leftFrom, leftMiddle, rightFrom, rightMiddle, min, pivot - 1);
            if (lower.size() < size()) {
                lower.cut(most, splitter, slabs);
                new Slab(leftMiddle, leftTo, rightMiddle, rightTo, pivot, max).cut(most, splitter, slabs);
                return;
            }
        }
        slabs.add(this);
    }

    private int size() {
        return leftTo - leftFrom + rightTo - rightFrom;
    }
}
