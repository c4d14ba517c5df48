package dev.tieout.reconcile.internal.suggest;

import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Picks the few pairs that are worth scoring. Each row meets the rows of the other source that share the most of its rare
 * clues, and those nearest in amount and date. The effort for a row is bounded, so the pairs grow with the rows.
 */
final class Neighbours {
    private static final int EACH_WAY = 2;
    private static final int RAREST_CLUES = 2;

    /** The entries of the index that all rows together may read, and the least that each may. */
    private static final int ENTRIES_IN_ALL = 10_000_000;

    private static final int ENTRIES_EACH = 256;

    /** A row keeps one candidate for so many entries read, within bounds. */
    private static final int ENTRIES_PER_CANDIDATE = 64;

    private static final int FEWEST_CANDIDATES = 6;
    private static final int MOST_CANDIDATES = 30;

    private final OpenItems open;
    private final ClueIndex index;
    private final float[] lengths;
    private final int[] places;
    private final float[] sums;
    private final IntList touched = new IntList();
    private final LongStream.Builder pairs = LongStream.builder();
    private final int budget;

    private Neighbours(OpenItems open, ClueIndex index, float[] lengths, int[] places) {
        this.open = open;
        this.index = index;
        this.lengths = lengths;
        this.places = places;
        this.sums = new float[open.count];
        this.budget = Math.max(ENTRIES_EACH, ENTRIES_IN_ALL / Math.max(1, open.count));
    }

    /** Returns each pair once, as the left item above the right one, in ascending order. */
    static long[] of(OpenItems open, ClueIndex index, float[] lengths, Job job) {
        int[] places = open.placesOpposite();
        List<long[]> parts = job.map(HeuristicSuggester.PARTS, 64L * open.count, part -> {
            Neighbours finder = new Neighbours(open, index, lengths, places);
            HeuristicSuggester.forEachInPart(part, open.count, job, finder::meet);
            long[] found = finder.pairs.build().toArray();
            Heap.reserve(24L * found.length);
            return found;
        });
        long[] sorted = parts.stream().flatMapToLong(LongStream::of).toArray();
        Arrays.sort(sorted);
        return IntStream.range(0, sorted.length)
                .filter(i -> i == 0 || sorted[i] != sorted[i - 1])
                .mapToLong(i -> sorted[i])
                .toArray();
    }

    static int leftOf(long pair) {
        return (int) (pair >>> 32);
    }

    static int rightOf(long pair) {
        return (int) pair;
    }

    private void meet(int item) {
        int other = 1 - open.sideOf(item);
        int end = other == 0 ? open.leftCount : open.count;
        for (int near = Math.max(other * open.leftCount, places[item] - EACH_WAY);
                near < Math.min(end, places[item] + EACH_WAY);
                near++) {
            add(item, near);
        }
        int[] clues = index.ofItem[item];
        if (open.amounts[item] != null) {
            forEachNear(item, clues[0], 2 * EACH_WAY, near -> add(item, near));
        }
        long[] rarestFirst = IntStream.range(1, clues.length)
                .filter(i -> index.count(clues[i], other) > 0)
                .mapToLong(i -> (long) index.count(clues[i], other) << 32 | clues[i])
                .sorted()
                .toArray();
        for (int i = 0, left = budget; i < rarestFirst.length && left > 0; i++) {
            int clue = (int) rarestFirst[i];
            if (i < RAREST_CLUES) {
                forEachNear(item, clue, 2 * EACH_WAY, near -> add(item, near));
            }
            double rarity = StrictMath.log(1 + (double) open.count / index.count(clue, other));
            forEachNear(item, clue, left, near -> {
                if (sums[near] == 0) {
                    touched.add(near);
                }
                sums[near] += (float) (rarity * rarity) / lengths[near];
            });
            left -= index.count(clue, other);
        }
        addBest(item);
    }

    /** Visits up to so many items of the other side that have a clue, the nearest in amount and date. */
    private void forEachNear(int item, int clue, int most, IntConsumer visitor) {
        int other = 1 - open.sideOf(item);
        int from = index.start(clue, other);
        int to = from + index.count(clue, other);
        if (to - from > most) {
            int place = Arrays.binarySearch(index.items, from, to, places[item]);
            from = Math.max(from, Math.min(to - most, (place < 0 ? -place - 1 : place) - most / 2));
            to = from + most;
        }
        for (int at = from; at < to; at++) {
            visitor.accept(index.items[at]);
        }
    }

    private void addBest(int item) {
        // Positive floats sort as their bits do.
        long[] best = new long[Math.max(FEWEST_CANDIDATES, Math.min(MOST_CANDIDATES, budget / ENTRIES_PER_CANDIDATE))];
        for (int i = 0; i < touched.size(); i++) {
            int near = touched.get(i);
            long entry = (long) Float.floatToIntBits(sums[near]) << 32 | near;
            sums[near] = 0;
            for (int at = 0; at < best.length && entry > best[at]; at++) {
                if (at > 0) {
                    best[at - 1] = best[at];
                }
                best[at] = entry;
            }
        }
        touched.truncate(0);
        Arrays.stream(best).filter(entry -> entry != 0).forEach(entry -> add(item, (int) entry));
    }

    private void add(int item, int other) {
        pairs.add((long) Math.min(item, other) << 32 | Math.max(item, other));
    }
}
