package dev.tieout.match.internal;

import dev.tieout.match.Pass;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.rows.Rows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;

/**
 * Finds, within each key, the rows that a few rows of the other side add up to.
 *
 * <p>Every row claims each smallest set that adds up to it. A row and its set match only if no other claim touches any of
 * them. All claims are counted before one is accepted, so neither the result nor the steps depend on row order.
 */
final class SubsetSearch {
    /** An amount, the running totals that prune the search, and a claim. */
    private static final long BYTES_PER_ITEM = 128;

    /** For each item, the first left item of its match, or -1. */
    final int[] anchors;

    /** For each item, the number of claims that it is part of. */
    final int[] claims;

    /** The items of the keys whose search ran out of steps. */
    final BitSet exhaustedItems = new BitSet();

    final Set<String> exhaustedKeys = new TreeSet<>();

    private final BoundPass pass;
    private final Pass.Mode.Subsets limits;
    private final BigDecimal[] amounts;
    private final Job job;

    /** Searches a pass in which every item has a usable key and amount. */
    SubsetSearch(BoundPass pass, Pass.Mode.Subsets limits, Job job) {
        this.pass = pass;
        this.limits = limits;
        this.job = job;
        Heap.reserve(BYTES_PER_ITEM * pass.itemCount());
        anchors = Rows.filled(pass.itemCount(), -1);
        claims = new int[pass.itemCount()];
        amounts = new BigDecimal[pass.itemCount()];
        WordColumn left = (WordColumn) pass.amounts().left();
        WordColumn right = (WordColumn) pass.amounts().right();
        Arrays.setAll(
                amounts, item -> item < pass.leftCount ? left.decimal(item) : right.decimal(item - pass.leftCount));
        pass.candidates(pass.conditions, job).index(pass::compareItems, job).forEachKey(() -> this::searchKey);
    }

    private void searchKey(CandidateTree left, CandidateTree right) {
        job.checkpoint();
        int[] leftItems = byAmount(left.size(), left::item);
        int[] rightItems = byAmount(right.size(), right::item);
        SubsetFinder finder = new SubsetFinder(amounts, limits.budget(), job);
        List<int[]> firstClaims = new ArrayList<>();
        claim(leftItems, right, rightItems, finder, firstClaims);
        claim(rightItems, left, leftItems, finder, firstClaims);
        if (finder.isExhausted()) {
            recordExhausted(leftItems, rightItems);
            return;
        }
        for (int[] match : firstClaims) {
            if (Arrays.stream(match).allMatch(item -> claims[item] == 1)) {
                int anchor = Arrays.stream(match).min().orElseThrow();
                Arrays.stream(match).forEach(item -> anchors[item] = anchor);
            }
        }
    }

    private void claim(
            int[] targets, CandidateTree tree, int[] everyCandidate, SubsetFinder finder, List<int[]> firstClaims) {
        boolean hasWindows = pass.conditions.stream().anyMatch(condition -> condition.window() != null);
        finder.useCandidates(everyCandidate);
        for (int i = 0; i < targets.length && !finder.isExhausted(); i++) {
            int target = targets[i];
            if (hasWindows) {
                IntList found = new IntList();
                tree.forEachCandidate(target, candidate -> {
                    found.add(candidate);
                    return finder.step();
                });
                finder.useCandidates(byAmount(found.size(), found::get));
            }
            int claimsBefore = firstClaims.size();
            finder.findSmallest(amounts[target], limits.mostRows(), set -> {
                // Two equal rows claim each other, and that is one claim, not two.
                if (set.length > 1 || target < pass.leftCount) {
                    int[] match = Arrays.copyOf(set, set.length + 1);
                    match[set.length] = target;
                    for (int item : match) {
                        claims[item]++;
                    }
                    if (firstClaims.size() == claimsBefore) {
                        firstClaims.add(match);
                    }
                }
            });
        }
    }

    private int[] byAmount(int count, IntUnaryOperator item) {
        int[] items = new int[count];
        Arrays.setAll(items, item);
        Rows.sort(items, 0, count, (a, b) -> amounts[a].compareTo(amounts[b]));
        return items;
    }

    private synchronized void recordExhausted(int[] leftItems, int[] rightItems) {
        Arrays.stream(leftItems).forEach(exhaustedItems::set);
        Arrays.stream(rightItems).forEach(exhaustedItems::set);
        Arrays.sort(leftItems);
        pass.sortByCells(leftItems, 0, leftItems.length);
        exhaustedKeys.add(pass.describeKey(leftItems[0]));
    }
}
