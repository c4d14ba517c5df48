package dev.tieout.match.internal;

import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * One side of one key, as a k-d tree that items can leave. A node knows the extent of its remaining items on each axis,
 * and which of them comes first in the tie-breaking order, so neither a wide tolerance nor many ties make a
 * {@link CandidateSearch} visit them all.
 *
 * <p>Items are known by their index, which follows the leaves, and their cells are copied in that order so that a search
 * stays in the cache. The tree is built by its first search, and its arrays serve key after key.
 */
final class CandidateTree {
    static final int ROOT = 1;

    /** A node's box has these bounds for each axis. */
    static final int MIN_POSITION = 0;

    static final int MAX_POSITION = 1;
    static final int MIN_LOW = 2;
    static final int MAX_HIGH = 3;
    static final int BOUNDS = 4;

    /** In place of the axis that a node is split on. */
    static final int LEAF = -2;

    private static final int LEAF_SIZE = 16;
    private static final int UNKNOWN = -1;

    // A node's fields. Its children are START and the next node; a leaf's items begin at the index START.
    private static final int SPLIT = 0;
    private static final int START = 1;
    private static final int REMAINING = 2;
    private static final int FIRST = 3;
    private static final int FIELDS = 4;

    final int cellsPerItem;
    final int boxSize;

    /** For each item and axis, what {@link Axis#describe} gives. */
    long[] cells = new long[0];

    long[] boxes = new long[0];

    private final SearchSpace space;
    private final int[] items;
    private final TreeSplitter splitter;
    private int[] nodes = new int[0];
    private int[] parents = new int[0];
    private int[] leaves = new int[0];
    private int nodeCount;
    private int start;
    private int end;
    private boolean built;

    final CandidateSearch search;

    CandidateTree(SearchSpace space) {
        this.space = space;
        this.items = space.buckets.items;
        this.cellsPerItem = Axis.CELLS * space.axes.length;
        this.boxSize = BOUNDS * space.axes.length;
        this.splitter = new TreeSplitter(space);
        this.search = new CandidateSearch(this, space);
    }

    void reset(int newStart, int newEnd) {
        start = newStart;
        end = newEnd;
        built = false;
    }

    int size() {
        return end - start;
    }

    /** Most keys have a few rows, which are quicker to try than to measure. Such a tree has no boxes. */
    boolean isOneLeaf() {
        return size() <= LEAF_SIZE;
    }

    /** Returns an item, removed or not. Building the tree changes their indexes. */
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

    /** Offers an item's candidates to the visitor, in no set order, until it returns false. */
    void forEachCandidate(int item, IntPredicate visitor) {
        search.forEachCandidate(item, visitor);
    }

    /** Builds the tree without the items that have a partner. */
    void buildOfUnpaired(int[] partners) {
        int kept = start;
        for (int slot = start; slot < end; slot++) {
            int item = items[slot];
            items[slot] = items[kept];
            items[kept] = item;
            kept += partners[item] >>> 31;
        }
        reset(start, kept);
        build();
    }

    void build() {
        if (!built) {
            if (leaves.length < size()) {
                int capacity = Math.max(size(), LEAF_SIZE);
                Heap.reserve((capacity - leaves.length) * (4 + 8L * cellsPerItem));
                leaves = new int[capacity];
                cells = new long[Heap.arrayLength((long) capacity * cellsPerItem)];
            }
            nodeCount = 0;
            addTwoNodes();
            build(ROOT, 0, size(), 0);
            built = true;
        }
    }

    private void build(int node, int from, int to, int depth) {
        nodes[node * FIELDS + FIRST] = UNKNOWN;
        if (to - from <= LEAF_SIZE) {
            buildLeaf(node, from, to);
            return;
        }
        if (to - from > Job.BLOCK) {
            space.job.checkpoint();
        }
        int middle = splitter.split(start + from, start + to, depth) - start;
        int child = addTwoNodes();
        nodes[node * FIELDS + SPLIT] = splitter.axis();
        nodes[node * FIELDS + START] = child;
        parents[child / 2] = node;
        build(child, from, middle, depth + 1);
        build(child + 1, middle, to, depth + 1);
        measureParent(node);
    }

    private void buildLeaf(int node, int from, int to) {
        for (int a = 0; a < space.axes.length; a++) {
            Axis axis = space.axes[a];
            for (int index = from; index < to; index++) {
                axis.describe(item(index), cells, index * cellsPerItem + a * Axis.CELLS);
            }
        }
        Arrays.fill(leaves, from, to, node);
        nodes[node * FIELDS + SPLIT] = LEAF;
        nodes[node * FIELDS + START] = from;
        nodes[node * FIELDS + REMAINING] = (1 << (to - from)) - 1;
        if (!isOneLeaf()) {
            measureLeaf(node);
        }
    }

    private int addTwoNodes() {
        if (nodeCount == 2 * parents.length) {
            int pairs = Math.max(size() / (LEAF_SIZE / 2), Heap.grown(parents.length, parents.length + 1L));
            Heap.reserve((pairs - parents.length) * (4 + 2 * (4L * FIELDS + 8L * boxSize)));
            parents = Arrays.copyOf(parents, pairs);
            nodes = Arrays.copyOf(nodes, Heap.arrayLength(2L * pairs * FIELDS));
            boxes = Arrays.copyOf(boxes, Heap.arrayLength(2L * pairs * boxSize));
        }
        nodeCount += 2;
        return nodeCount - 2;
    }

    /** Returns the axis that parts a node's children, {@link TreeSplitter#NO_AXIS} or {@link #LEAF}. */
    int splitAxis(int node) {
        return nodes[node * FIELDS + SPLIT];
    }

    /** Returns the first of a node's two children, or the index of a leaf's first item. */
    int start(int node) {
        return nodes[node * FIELDS + START];
    }

    /** Returns 0 for an empty node. For a leaf, there is a bit for each remaining item. */
    int remaining(int node) {
        return nodes[node * FIELDS + REMAINING];
    }

    boolean isRemoved(int index) {
        return (remaining(leaves[index]) >>> (index - start(leaves[index])) & 1) == 0;
    }

    /** Brings the nodes above the item up to date, so that no search is lured by it. */
    void remove(int index) {
        int node = leaves[index];
        nodes[node * FIELDS + REMAINING] &= ~(1 << (index - start(node)));
        boolean changed = !isOneLeaf() && (measureLeaf(node) || remaining(node) == 0);
        while (changed && node != ROOT) {
            node = parents[node / 2];
            changed = measureParent(node);
        }
    }

    /** Returns the remaining item that comes first in the order, or -1. Comparing rows is slow, so this waits for a tie. */
    int first(int node) {
        int first = nodes[node * FIELDS + FIRST];
        if (first == UNKNOWN || isRemoved(first)) {
            first = -1;
            if (splitAxis(node) == LEAF) {
                for (int bits = remaining(node); bits != 0; bits &= bits - 1) {
                    first = earlier(first, start(node) + Integer.numberOfTrailingZeros(bits));
                }
            } else if (remaining(node) != 0) {
                first = earlier(first(start(node)), first(start(node) + 1));
            }
            nodes[node * FIELDS + FIRST] = first;
        }
        return first;
    }

    private int earlier(int index, int other) {
        return index < 0 || (other >= 0 && !precedes(index, other)) ? other : index;
    }

    boolean precedes(int index, int other) {
        return space.order.applyAsInt(item(index), item(other)) < 0;
    }

    /** Sets a node's extents from its children's, and returns whether it changed. */
    private boolean measureParent(int node) {
        int child = start(node);
        int remaining = remaining(child) | remaining(child + 1);
        nodes[node * FIELDS + REMAINING] = remaining == 0 ? 0 : 1;
        boolean changed = remaining == 0;
        for (int at = 0, left = child * boxSize, right = left + boxSize; at < boxSize; at += 2) {
            changed |= setRange(
                    node * boxSize + at,
                    Math.min(boxes[left + at], boxes[right + at]),
                    Math.max(boxes[left + at + 1], boxes[right + at + 1]));
        }
        return changed;
    }

    /** Sets a leaf's extents from its remaining items, and returns whether they changed. */
    private boolean measureLeaf(int node) {
        boolean changed = false;
        for (int a = 0; a < space.axes.length; a++) {
            long minPosition = Long.MAX_VALUE;
            long maxPosition = Long.MIN_VALUE;
            long minLow = Long.MAX_VALUE;
            long maxHigh = Long.MIN_VALUE;
            for (int bits = remaining(node); bits != 0; bits &= bits - 1) {
                int at = (start(node) + Integer.numberOfTrailingZeros(bits)) * cellsPerItem + a * Axis.CELLS;
                minPosition = Math.min(minPosition, cells[at + Axis.POSITION]);
                maxPosition = Math.max(maxPosition, cells[at + Axis.POSITION]);
                minLow = Math.min(minLow, cells[at + Axis.LOW]);
                maxHigh = Math.max(maxHigh, cells[at + Axis.HIGH]);
            }
            changed |= setRange(node * boxSize + a * BOUNDS + MIN_POSITION, minPosition, maxPosition);
            changed |= setRange(node * boxSize + a * BOUNDS + MIN_LOW, minLow, maxHigh);
        }
        return changed;
    }

    private boolean setRange(int at, long min, long max) {
        boolean changed = boxes[at] != min || boxes[at + 1] != max;
        boxes[at] = min;
        boxes[at + 1] = max;
        return changed;
    }
}
