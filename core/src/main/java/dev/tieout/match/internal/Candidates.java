package dev.tieout.match.internal;

import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Grouping;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Lists;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntBinaryOperator;

/**
 * Rows of two sides, which are each other's candidates when their keys are equal and every dimension holds. Items are the
 * left rows and then the right rows.
 *
 * @param ranked whether a smaller gap makes a better candidate; if not, only the order counts
 */
public record Candidates(
        List<Aligned> keys, List<Dimension> dimensions, boolean ranked, int leftCount, int rightCount) {
    public Candidates take(int[] leftRows, int[] rightRows) {
        return new Candidates(
                keys.stream().map(key -> key.take(leftRows, rightRows)).toList(),
                dimensions.stream()
                        .map(dimension -> dimension.take(leftRows, rightRows))
                        .toList(),
                ranked,
                leftRows.length,
                rightRows.length);
    }

    public Candidates withKey(Aligned key) {
        return new Candidates(Lists.plus(keys, List.of(key)), dimensions, ranked, leftCount, rightCount);
    }

    /** Indexes every item. The order compares two items of one side, and calls no two different items equal. */
    SearchSpace index(IntBinaryOperator order, Job job) {
        return index(Grouping.leaders(keys, leftCount, rightCount, job), order, job);
    }

    private SearchSpace index(int[] leaders, IntBinaryOperator order, Job job) {
        List<Axis> axes = job.map(
                dimensions.size(), leaders.length, i -> dimensions.get(i).axis(job));
        return new SearchSpace(
                new Buckets(leaders, leftCount, Rows.upTo(leaders.length)),
                axes,
                ranked ? axes.size() : 0,
                order,
                leaders.length,
                job);
    }

    /** Returns each item's best candidate, or -1. */
    public int[] best(IntBinaryOperator order, Job job) {
        return link(order, job, (space, items) -> space.bestCandidates(item -> true));
    }

    /**
     * Links each item to one of the other side, or to -1. The two rows of a key that both sides have once are linked if
     * they are candidates. The search settles the other keys, in an index of their items, which it is also given.
     */
    int[] link(IntBinaryOperator order, Job job, BiFunction<SearchSpace, int[], int[]> search) {
        int[] leaders = Grouping.leaders(keys, leftCount, rightCount, job);
        int[] links = Rows.filled(leaders.length, -1);
        int[] crowded = Keys.pairSoleRows(leaders, leftCount, new BitSet(0), links, job);
        for (int item : crowded) {
            links[item] = -1;
        }
        job.blocks(leftCount, (from, to) -> dimensions.forEach(dimension -> unlinkUnless(dimension, links, from, to)));
        if (crowded.length > 0) {
            int split = Rows.countBelow(crowded, leftCount);
            Candidates rest = new Candidates(List.of(), dimensions, ranked, leftCount, rightCount)
                    .take(Arrays.copyOf(crowded, split), Rows.shifted(crowded, split, -leftCount));
            // A leader is the first of its key, so numbering the items in order numbers it before its followers.
            int[] restLeaders = Rows.pick(leaders, crowded);
            for (int i = 0; i < crowded.length; i++) {
                leaders[crowded[i]] = i;
                restLeaders[i] = leaders[restLeaders[i]];
            }
            Rows.copyLinks(
                    search.apply(
                            rest.index(restLeaders, (a, b) -> order.applyAsInt(crowded[a], crowded[b]), job), crowded),
                    crowded,
                    links);
        }
        return links;
    }

    private void unlinkUnless(Dimension dimension, int[] links, int from, int to) {
        for (int item = from; item < to; item++) {
            if (links[item] >= 0 && !dimension.holds(item, links[item] - leftCount)) {
                links[links[item]] = -1;
                links[item] = -1;
            }
        }
    }
}
