package dev.tieout.match.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.match.Pass;
import dev.tieout.table.internal.column.Grouping;
import dev.tieout.table.internal.column.Numbers;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Job;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.BitSet;
import java.util.List;

/** The two sides' totals for each key. A key is known by its leader, and only keys that the left side has are kept. */
final class KeyTotals {
    private final int[] leaders;
    private final int leftCount;
    private final WordColumn left;
    private final WordColumn right;
    private final Window window;
    private final boolean[] comparable;

    KeyTotals(BoundPass pass, Pass.Mode.Sums sums, Job job) {
        leftCount = pass.leftCount;
        leaders = Grouping.leaders(BoundPass.keys(pass.conditions, job), leftCount, pass.rightCount, job);
        comparable = new boolean[leftCount];
        List<WordColumn> totals = WordColumn.inOneLayout(job.map(
                2,
                leaders.length,
                side -> side == 0
                        ? Numbers.totals((WordColumn) pass.amounts().left(), leaders, 0, leftCount)
                        : Numbers.totals((WordColumn) pass.amounts().right(), leaders, leftCount, leftCount)));
        left = totals.get(0);
        right = totals.get(1);
        job.blocks(pass.rightCount, (from, to) -> {
            for (int item = leftCount + from; item < leftCount + to; item++) {
                if (leaders[item] < leftCount && !comparable[leaders[item]]) {
                    comparable[leaders[item]] = true;
                }
            }
        });
        window = requireNonNull(Window.of(sums.amount().tolerance(), left, ZoneOffset.UTC));
        BitSet spoiled = pass.unmatchable();
        spoiled.or(pass.withoutAmount());
        spoiled.stream()
                .map(item -> leaders[item])
                .filter(key -> key < leftCount)
                .forEach(key -> comparable[key] = false);
    }

    /** Returns the item's key if both sides have a total for it, else -1. */
    int keyOf(int item) {
        int key = leaders[item];
        return key < leftCount && comparable[key] ? key : -1;
    }

    boolean agree(int key) {
        return left.compare(key, right, key) == 0 || window.holds(left, key, right, key);
    }

    /** Returns source2's total minus source1's. */
    BigDecimal gap(int key) {
        return right.decimal(key).subtract(left.decimal(key));
    }

    /** Returns, for each item, the first left item of its match, or -1. This uses the keys up. */
    int[] anchors(Job job) {

        job.blocks(leftCount, (from, to) -> {
            for (int key = from; key < to; key++) {
                comparable[key] = comparable[key] && agree(key);
            }
        });
        job.blocks(leaders.length, (from, to) -> {
            for (int item = from; item < to; item++) {
                leaders[item] = keyOf(item);
            }
        });
        return leaders;
    }
}
