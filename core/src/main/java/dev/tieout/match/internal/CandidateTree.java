package dev.tieout.match.internal;

import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.rows.Rows;
import java.util.function.IntPredicate;

/**
 * One side of one key, as a k-d tree that items can leave. A node knows the extent of its items on each axis, and which
 * of them comes first in the tie-breaking order, so neither a wide tolerance nor many ties make a search visit them all.
 *
 * <p>Node n has the children 2n and 2n + 1, each with half of its slice. The tree is built by its first search, and its
 * arrays serve key after key.
 */
final class CandidateTree {
    private static final int LEAF = 8;
    private static final int MIN_POSITION = 0;
    private static final int MAX_POSITION = 1;
    private static final int MIN_LOW = 2;
    private static final int MAX_HIGH = 3;
    private static final int BOUNDS = 4;
    private static final int STEPS_PER_CHECKPOINT = 1 << 16;

    private final SearchSpace space;
    private final Axis[] axes;
    private final int[] items;
    private final TreeSplitter splitter;
    private long[] boxes = new long[0];
    private int[] firsts = new int[0];
    private int start;
    private int end;
    private boolean built;
    private long steps;
    private int query;
    private int best;

    CandidateTree(SearchSpace space) {
        this.space = space;
        this.axes = space.axes;
        this.items = space.buckets.items;
        this.splitter = new TreeSplitter(space);
    }

    void reset(int newStart, int newEnd) {
        start = newStart;
        end = newEnd;
        built = false;
    }

    int size() {
        return end - start;
    }

    /** Returns an item, removed or not. Building the tree changes their places. */
    int item(int index) {
        return items[start + index];
    }

    boolean has(IntPredicate wanted) {
        for (int slot = start; slot < end; slot++) {
            if (wanted.test(items[slot])) {
                return true;
            }
        }
        return false;
    }

    void build() {
        if (!built && size() > LEAF) {
            int nodes = 4 * Integer.highestOneBit(size() / LEAF + 1);
            if (firsts.length < nodes) {
                Heap.require(nodes * (4 + 8L * axes.length * BOUNDS));
                firsts = new int[nodes];
                boxes = new long[nodes * axes.length * BOUNDS];
            }
            build(1, start, end, 0);
        }
        built = true;
    }

    /** Returns the nearest remaining candidate for an item of the other side, or -1. */
    int best(int item) {
        begin(item);
        best = -1;
        if (size() <= LEAF) {
            searchLeaf(start, end);
        } else {
            search(1, start, end);
        }
        return best;
    }

    /** Offers an item's candidates to the visitor, in no set order, until it returns false. */
    void forEachCandidate(int item, IntPredicate visitor) {
        begin(item);
        visit(1, start, end, visitor);
    }

    void remove(int item) {
        space.removed[item] = true;
        if (built && size() > LEAF) {
            shrink(1, start, end, item);
        }
    }

    private void begin(int item) {
        build();
        query = item;
        step();
    }

    /** Returns the searches begun and the nodes entered so far, which measures the work without a clock. */
    long steps() {
        return steps;
    }

    private void step() {
        if (++steps % STEPS_PER_CHECKPOINT == 0) {
            space.job.checkpoint();
        }
    }

    private void build(int node, int from, int to, int depth) {
        if (to - from <= LEAF) {
            for (int slot = from; slot < to; slot++) {
                space.slots[items[slot]] = slot;
            }
            measureLeaf(node, from, to);
            firsts[node] = firstInLeaf(from, to);
            return;
        }
        int middle = (from + to) >>> 1;
        splitter.split(from, middle, to, depth);
        build(2 * node, from, middle, depth + 1);
        build(2 * node + 1, middle, to, depth + 1);
        measureParent(node);
        firsts[node] = earlier(firsts[2 * node], firsts[2 * node + 1]);
    }

    /** Sets a node's extents from its children's, and returns whether they changed. */
    private boolean measureParent(int node) {
        step();
        boolean changed = false;
        for (int at = 0; at < axes.length * BOUNDS; at += 2) {
            changed |= setRange(
                    box(node, 0) + at,
                    Math.min(boxes[box(2 * node, 0) + at], boxes[box(2 * node + 1, 0) + at]),
                    Math.max(boxes[box(2 * node, 0) + at + 1], boxes[box(2 * node + 1, 0) + at + 1]));
        }
        return changed;
    }

    /** Sets a leaf's extents from its remaining items, and returns whether they changed. */
    private boolean measureLeaf(int node, int from, int to) {
        boolean changed = false;
        for (int a = 0; a < axes.length; a++) {
            changed |= measure(box(node, a) + MIN_POSITION, axes[a].positions, axes[a].positions, from, to);
            changed |= measure(box(node, a) + MIN_LOW, axes[a].lows, axes[a].highs, from, to);
        }
        return changed;
    }

    private boolean measure(int at, long[] lows, long[] highs, int from, int to) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int slot = from; slot < to; slot++) {
            if (!space.removed[items[slot]]) {
                min = Math.min(min, lows[items[slot]]);
                max = Math.max(max, highs[items[slot]]);
            }
        }
        return setRange(at, min, max);
    }

    private boolean setRange(int at, long min, long max) {
        boolean changed = boxes[at] != min || boxes[at + 1] != max;
        boxes[at] = min;
        boxes[at + 1] = max;
        return changed;
    }

    private int firstInLeaf(int from, int to) {
        int first = -1;
        for (int slot = from; slot < to; slot++) {
            first = space.removed[items[slot]] ? first : earlier(first, items[slot]);
        }
        return first;
    }

    private int earlier(int item, int other) {
        return Rows.earlier(item, other, space.order);
    }

    /** Brings the nodes above a removed item up to date, so that no search is lured by it. Returns whether extents changed. */
    private boolean shrink(int node, int from, int to, int item) {
        int middle = (from + to) >>> 1;
        boolean isLeaf = to - from <= LEAF;
        boolean changed = isLeaf
                ? measureLeaf(node, from, to)
                : (space.slots[item] < middle
                                ? shrink(2 * node, from, middle, item)
                                : shrink(2 * node + 1, middle, to, item))
                        && measureParent(node);
        if (firsts[node] == item) {
            firsts[node] = isLeaf ? firstInLeaf(from, to) : earlier(firsts[2 * node], firsts[2 * node + 1]);
        }
        return changed;
    }

    private void search(int node, int from, int to) {
        if (!reaches(node) || (best >= 0 && !mayBeatBest(node))) {
            return;
        }
        int middle = (from + to) >>> 1;
        if (to - from <= LEAF) {
            searchLeaf(from, to);
        } else if (leftChildIsCloser(node)) {
            search(2 * node, from, middle);
            search(2 * node + 1, middle, to);
        } else {
            search(2 * node + 1, middle, to);
            search(2 * node, from, middle);
        }
    }

    private void searchLeaf(int from, int to) {
        for (int slot = from; slot < to; slot++) {
            int item = items[slot];
            if (isCandidate(item) && (best < 0 || beatsBest(item))) {
                best = item;
            }
        }
    }

    private boolean visit(int node, int from, int to, IntPredicate visitor) {
        if (size() > LEAF && !reaches(node)) {
            return true;
        }
        if (to - from > LEAF) {
            int middle = (from + to) >>> 1;
            return visit(2 * node, from, middle, visitor) && visit(2 * node + 1, middle, to, visitor);
        }
        for (int slot = from; slot < to; slot++) {
            if (isCandidate(items[slot]) && !visitor.test(items[slot])) {
                return false;
            }
        }
        return true;
    }

    private boolean isCandidate(int item) {
        for (Axis axis : axes) {
            if (!axis.fits(query, item)) {
                return false;
            }
        }
        return !space.removed[item];
    }

    private boolean reaches(int node) {
        step();
        for (int a = 0; a < axes.length; a++) {
            if (axes[a].lows[query] > boxes[box(node, a) + MAX_HIGH]
                    || axes[a].highs[query] < boxes[box(node, a) + MIN_LOW]) {
                return false;
            }
        }
        return firsts[node] >= 0;
    }

    private boolean beatsBest(int item) {
        int order = 0;
        for (int a = 0; a < space.rankedAxes && order == 0; a++) {
            long[] positions = axes[a].positions;
            order = axes[a].compareGaps(positions[query], positions[item], positions[best]);
        }
        return (order != 0 ? order : space.order.applyAsInt(item, best)) < 0;
    }

    private boolean mayBeatBest(int node) {
        int order = 0;
        for (int a = 0; a < space.rankedAxes && order == 0; a++) {
            order = axes[a].compareGaps(axes[a].positions[query], closestIn(node, a), axes[a].positions[best]);
        }
        return (order != 0 ? order : space.order.applyAsInt(firsts[node], best)) < 0;
    }

    private boolean leftChildIsCloser(int node) {
        int order = 0;
        for (int a = 0; a < space.rankedAxes && order == 0 && (firsts[2 * node] | firsts[2 * node + 1]) >= 0; a++) {
            order = axes[a].compareGaps(axes[a].positions[query], closestIn(2 * node, a), closestIn(2 * node + 1, a));
        }
        return order != 0 ? order < 0 : firsts[node] == firsts[2 * node];
    }

    private long closestIn(int node, int axis) {
        int box = box(node, axis);
        return Math.max(boxes[box + MIN_POSITION], Math.min(boxes[box + MAX_POSITION], axes[axis].positions[query]));
    }

    private int box(int node, int axis) {
        return (node * axes.length + axis) * BOUNDS;
    }
}
