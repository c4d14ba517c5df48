package dev.tieout.match.internal;

import static dev.tieout.match.internal.Axis.CELLS;
import static dev.tieout.match.internal.Axis.HIGH;
import static dev.tieout.match.internal.Axis.LOW;
import static dev.tieout.match.internal.Axis.POSITION;
import static dev.tieout.match.internal.CandidateTree.BOUNDS;
import static dev.tieout.match.internal.CandidateTree.LEAF;
import static dev.tieout.match.internal.CandidateTree.MAX_HIGH;
import static dev.tieout.match.internal.CandidateTree.MAX_POSITION;
import static dev.tieout.match.internal.CandidateTree.MIN_LOW;
import static dev.tieout.match.internal.CandidateTree.MIN_POSITION;
import static dev.tieout.match.internal.CandidateTree.ROOT;

import dev.tieout.table.internal.job.Job;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** Looks in one {@link CandidateTree} for the candidates of an item of the other side. */
final class CandidateSearch {
    private static final int STEPS_PER_CHECKPOINT = 1 << 16;

    private final CandidateTree tree;
    private final Axis[] axes;
    private final int rankedAxes;
    private final Job job;
    private final long[] query;
    private int[] waiting = new int[16];
    private int waitingCount;
    private long steps;
    private int best;

    /** Outside these positions on the first axis, nothing is as near as the best. */
    private long nearFrom;

    private long nearTo;

    CandidateSearch(CandidateTree tree, SearchSpace space) {
        this.tree = tree;
        this.axes = space.axes;
        this.rankedAxes = space.rankedAxes;
        this.job = space.job;
        this.query = new long[CELLS * axes.length];
    }

    /** Returns the nearest remaining candidate for an item, or -1. */
    int best(int item) {
        aim(item);
        return findBest(-1) < 0 ? -1 : tree.item(best);
    }

    /**
     * As {@link #best(int)}, by indexes in two trees that are built.
     *
     * @param known a remaining candidate, which spares the search all that is further; or -1
     */
    int best(CandidateTree own, int index, int known) {
        for (int at = 0; at < query.length; at++) {
            query[at] = own.cells[index * query.length + at];
        }
        return findBest(known);
    }

    /** Tells whether all that is as near as the last search's best has its position on the first axis in this range. */
    boolean hasRivalsOnlyWithin(long min, long max) {
        return min <= nearFrom && nearTo <= max;
    }

    void forEachCandidate(int item, IntPredicate visitor) {
        aim(item);
        visit(ROOT, visitor);
    }

    /** Returns how often a node's whole box was tested so far, which measures the work without a clock. */
    long steps() {
        return steps;
    }

    private void aim(int item) {
        tree.build();
        for (int a = 0; a < axes.length; a++) {
            axes[a].describe(item, query, a * CELLS);
        }
    }

    private boolean visit(int node, IntPredicate visitor) {
        if (!tree.isOneLeaf() && !reaches(node)) {
            return true;
        }
        int start = tree.start(node);
        if (tree.splitAxis(node) != LEAF) {
            return visit(start, visitor) && visit(start + 1, visitor);
        }
        for (int bits = tree.remaining(node); bits != 0; bits &= bits - 1) {
            int index = start + Integer.numberOfTrailingZeros(bits);
            if (fits(index) && !visitor.test(tree.item(index))) {
                return false;
            }
        }
        return true;
    }

    private int findBest(int known) {
        best = -1;
        nearFrom = Long.MIN_VALUE;
        nearTo = Long.MAX_VALUE;
        if (known >= 0) {
            setBest(known);
        }
        if (tree.isOneLeaf()) {
            searchLeaf(ROOT);
            return best;
        }
        waitingCount = 0;
        postpone(ROOT);
        while (waitingCount > 0) {
            int node = waiting[--waitingCount];
            int box = node * tree.boxSize;
            if (isNear(tree.boxes, box + MIN_POSITION, box + MAX_POSITION) && reaches(node)) {
                enter(node);
            }
        }
        return best;
    }

    private void postpone(int node) {
        if (waitingCount == waiting.length) {
            waiting = Arrays.copyOf(waiting, 2 * waitingCount);
        }
        waiting[waitingCount++] = node;
    }

    private void enter(int node) {
        int order = best < 0 ? -1 : compareNodeWithBest(node);
        if (order > 0) {
            return;
        }
        if (!hasOneGap(node)) {
            descend(node);
            return;
        }
        int first = tree.first(node);
        if (order == 0 && !tree.precedes(first, best)) {
            return;
        }
        int start = tree.start(node);
        if (fits(first)) {
            setBest(first);
        } else if (tree.splitAxis(node) == LEAF) {
            searchLeaf(node);
        } else {
            int earlier = tree.first(start) == first ? 0 : 1;
            postpone(start + 1 - earlier);
            postpone(start + earlier);
        }
    }

    /** Goes down to the nearest leaf. It looks only at the axis of each split, and leaves the other children for later. */
    private void descend(int from) {
        long[] boxes = tree.boxes;
        int node = from;
        for (int axis = tree.splitAxis(node); axis >= 0; axis = tree.splitAxis(node)) {
            int child = tree.start(node);
            int lower = child * tree.boxSize + axis * BOUNDS;
            int upper = lower + tree.boxSize;
            if (boxes[lower + MAX_HIGH] < query[axis * CELLS + LOW]) {
                node = child + 1;
            } else if (boxes[upper + MIN_LOW] > query[axis * CELLS + HIGH]) {
                node = child;
            } else {
                int nearer = query[axis * CELLS + POSITION] < boxes[upper + MIN_POSITION] ? 0 : 1;
                postpone(child + 1 - nearer);
                node = child + nearer;
            }
        }
        if (tree.splitAxis(node) == LEAF) {
            searchLeaf(node);
        } else {
            postpone(node);
        }
    }

    private void searchLeaf(int node) {
        int start = tree.start(node);
        for (int bits = tree.remaining(node); bits != 0; bits &= bits - 1) {
            int index = start + Integer.numberOfTrailingZeros(bits);
            int at = index * query.length + POSITION;
            if (isNear(tree.cells, at, at) && index != best && fits(index) && (best < 0 || beatsBest(index))) {
                setBest(index);
            }
        }
    }

    @SuppressWarnings("ShortCircuitBoolean") // One branch is guessed right more often than two.
    private boolean isNear(long[] positions, int minAt, int maxAt) {
        return rankedAxes == 0 || (positions[minAt] <= nearTo & positions[maxAt] >= nearFrom);
    }

    private void setBest(int index) {
        best = index;
        if (rankedAxes > 0) {
            long position = position(index, 0);
            long mirrored = Axis.mirror(query[POSITION], position);
            nearFrom = axes[0].ranksByDistance() ? Math.min(position, mirrored) : Long.MIN_VALUE;
            nearTo = axes[0].ranksByDistance() ? Math.max(position, mirrored) : Long.MAX_VALUE;
        }
    }

    @SuppressWarnings("ShortCircuitBoolean") // As in isNear.
    private boolean fits(int index) {
        long[] cells = tree.cells;
        boolean fits = true;
        for (int at = 0, base = index * query.length; at < query.length; at += CELLS) {
            fits &= query[at + LOW] <= cells[base + at + HIGH] & cells[base + at + LOW] <= query[at + HIGH];
        }
        return fits;
    }

    private boolean reaches(int node) {
        if (++steps % STEPS_PER_CHECKPOINT == 0) {
            job.checkpoint();
        }
        long[] boxes = tree.boxes;
        for (int at = 0, box = node * tree.boxSize; at < query.length; at += CELLS, box += BOUNDS) {
            if (query[at + LOW] > boxes[box + MAX_HIGH] || query[at + HIGH] < boxes[box + MIN_LOW]) {
                return false;
            }
        }
        return tree.remaining(node) != 0;
    }

    private boolean beatsBest(int index) {
        int order = 0;
        for (int a = 0; a < rankedAxes && order == 0; a++) {
            order = axes[a].compareGaps(query[a * CELLS + POSITION], position(index, a), position(best, a));
        }
        return order != 0 ? order < 0 : tree.precedes(index, best);
    }

    /** Orders the smallest gaps that a node's box allows against the best's. */
    private int compareNodeWithBest(int node) {
        int order = 0;
        for (int a = 0; a < rankedAxes && order == 0; a++) {
            int box = node * tree.boxSize + a * BOUNDS;
            long origin = query[a * CELLS + POSITION];
            long closest = Math.max(tree.boxes[box + MIN_POSITION], Math.min(tree.boxes[box + MAX_POSITION], origin));
            order = axes[a].compareGaps(origin, closest, position(best, a));
        }
        return order;
    }

    /** Tells whether all of a node's items tie on their gaps, so that only the order can choose among them. */
    private boolean hasOneGap(int node) {
        for (int a = 0; a < rankedAxes; a++) {
            int box = node * tree.boxSize + a * BOUNDS;
            if (!axes[a].hasOneGap(
                    query[a * CELLS + POSITION], tree.boxes[box + MIN_POSITION], tree.boxes[box + MAX_POSITION])) {
                return false;
            }
        }
        return true;
    }

    private long position(int index, int axis) {
        return tree.cells[index * query.length + axis * CELLS + POSITION];
    }
}
