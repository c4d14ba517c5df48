package dev.tieout.match.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.match.Pass;
import dev.tieout.table.internal.column.Grouping;
import dev.tieout.table.internal.column.Numbers;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Job;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** The two sides' totals for each key, which is known by its leader. */
final class KeyTotals {
    private final int[] leaders;

    /** Keys from here on have no row of the left side, and are kept only if that counts as zero. */
    private final int keyCount;

    private final WordColumn left;
    private final WordColumn right;
    private final Window window;
    private final boolean[] comparable;
    private final boolean missingAsZero;

    KeyTotals(BoundPass pass, Pass.Mode.Sums sums, Job job) {
        int leftCount = pass.leftCount;
        missingAsZero = sums.missingAsZero();
        keyCount = missingAsZero ? pass.itemCount() : leftCount;
        leaders = Grouping.leaders(BoundPass.keys(pass.conditions, job), leftCount, pass.rightCount, job);
        comparable = new boolean[keyCount];
        List<WordColumn> totals = WordColumn.inOneLayout(job.map(
                2,
                leaders.length,
                side -> Numbers.totals((WordColumn) pass.amounts().side(side), leaders, pass.start(side), keyCount)));
        left = totals.get(0);
        right = totals.get(1);
        Arrays.fill(comparable, missingAsZero);
        job.blocks(pass.rightCount, (from, to) -> {
            for (int item = leftCount + from; item < leftCount + to; item++) {
                if (leaders[item] < keyCount && !comparable[leaders[item]]) {
                    comparable[leaders[item]] = true;
                }
            }
        });
        window = requireNonNull(Window.of(sums.amount().tolerance(), left, ZoneOffset.UTC));
        BitSet spoiled = pass.unmatchable();
        spoiled.or(pass.withoutAmount());
        spoiled.stream()
                .map(item -> leaders[item])
                .filter(key -> key < keyCount)
                .forEach(key -> comparable[key] = false);
    }

    /** Returns the item's key if both sides have a total for it, else -1. */
    int keyOf(int item) {
        int key = leaders[item];
        return key < keyCount && comparable[key] ? key : -1;
    }

    boolean agree(int key) {
        return left.compare(key, right, key) == 0 || window.holds(left, key, right, key);
    }

    /** Returns source2's total minus source1's. */
    BigDecimal gap(int key) {
        return right.decimal(key).subtract(left.decimal(key));
    }

    /** Returns, for each item, the first item of its match, -1, or {@link Pairing#ALONE}. This uses the keys up. */
    int[] anchors(Job job) {
        job.blocks(keyCount, (from, to) -> {
            for (int key = from; key < to; key++) {
                comparable[key] = comparable[key] && agree(key);
            }
        });
        job.blocks(leaders.length, (from, to) -> {
            for (int item = from; item < to; item++) {
                leaders[item] = keyOf(item);
            }
        });
        BitSet followed = new BitSet();
        for (int item = leaders.length - 1; missingAsZero && item >= 0; item--) {
            if (leaders[item] == item && !followed.get(item)) {
                leaders[item] = Pairing.ALONE;
            } else if (leaders[item] >= 0) {
                followed.set(leaders[item]);
            }
        }
        return leaders;
    }
}
