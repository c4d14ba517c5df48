package dev.tieout.filter.internal;

import dev.tieout.match.internal.Axis;
import dev.tieout.match.internal.Keys;
import dev.tieout.match.internal.SearchSpace;
import dev.tieout.match.internal.Window;
import dev.tieout.table.internal.Aligned;
import dev.tieout.table.internal.Rows;
import dev.tieout.table.internal.WordColumn;
import dev.tieout.table.internal.Work;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.Stream;

/** Rows of two sides that are linked when their keys are equal and every range holds. No cell is NULL. */
record LinkIndex(List<Aligned> keys, List<Range> ranges, int leftCount, int rightCount) {
    /** Holds when one side's value lies in the window of the other's. */
    record Range(Aligned values, Window window, boolean leftIsReference) {
        boolean holds(int leftRow, int rightRow) {
            WordColumn left = (WordColumn) values.left();
            WordColumn right = (WordColumn) values.right();
            return leftIsReference
                    ? window.holds(right, rightRow, left, leftRow)
                    : window.holds(left, leftRow, right, rightRow);
        }

        Axis axis() {
            return leftIsReference ? Axis.of(values, window, 0, values.left().size()) : Axis.of(values, window);
        }
    }

    LinkIndex take(int[] leftRows, int[] rightRows) {
        return new LinkIndex(
                keys.stream().map(key -> key.take(leftRows, rightRows)).toList(),
                ranges.stream()
                        .map(range ->
                                new Range(range.values.take(leftRows, rightRows), range.window, range.leftIsReference))
                        .toList(),
                leftRows.length,
                rightRows.length);
    }

    LinkIndex withKey(Aligned key) {
        return new LinkIndex(Stream.concat(keys.stream(), Stream.of(key)).toList(), ranges, leftCount, rightCount);
    }

    /** Returns each item's first linked item, or -1. */
    int[] firstLinks(IntBinaryOperator order, Work work) {
        int[] links = Rows.filled(leftCount + rightCount, -1);
        int[] crowded =
                Keys.pairSoleRows(Keys.leaders(keys, leftCount, rightCount, work), leftCount, new BitSet(), links);
        for (int item : crowded) {
            links[item] = -1;
        }
        for (Range range : ranges) {
            work.blocks(leftCount, (from, to) -> {
                for (int item = from; item < to; item++) {
                    if (links[item] >= 0 && !range.holds(item, links[item] - leftCount)) {
                        links[links[item]] = -1;
                        links[item] = -1;
                    }
                }
            });
        }
        int split = Rows.countBelow(crowded, leftCount);
        LinkIndex rest = take(
                Arrays.copyOf(crowded, split),
                Arrays.stream(crowded, split, crowded.length)
                        .map(item -> item - leftCount)
                        .toArray());
        SearchSpace space = new SearchSpace(
                rest.keys,
                rest.leftCount,
                rest.rightCount,
                rest.ranges.stream().map(Range::axis).toList(),
                0,
                (a, b) -> order.applyAsInt(crowded[a], crowded[b]),
                work);
        Rows.copyLinks(space.bestCandidates(item -> true), crowded, links);
        return links;
    }
}
