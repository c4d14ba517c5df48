package dev.tieout.match.internal;

import dev.tieout.match.Pass;
import dev.tieout.match.Tolerance;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.rows.Rows;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds, within each key, the rows that a few rows of the other side add up to.
 *
 * <p>Every row claims each smallest set that adds up to it. A row and its set fit only if no other claim touches any of
 * them. All claims are counted before one is accepted, so neither the result nor the steps depend on row order.
 */
final class SubsetSearch {
    /** An amount, the running totals that prune the search, and a claim. */
    private static final long BYTES_PER_ITEM = 192;

    /** From 100% on, a tolerance accepts references of any size. */
    private static final int MOST_WIDENINGS = 64;

    /** The claims that no other touches. */
    final List<Fit> fits = new ArrayList<>();

    /** For each item, the number of claims that it is part of. */
    final int[] claims;

    /** The items of the keys whose search ran out of steps. */
    final BitSet exhaustedItems = new BitSet();

    final Set<String> exhaustedKeys = new TreeSet<>();

    private final BoundPass pass;
    private final Pass.Mode.Subsets limits;
    private final BigDecimal[] amounts;
    private final Job job;

    /** Null where sums must be exact. */
    private final @Nullable Window window;

    private final @Nullable ChanceEstimate estimate;
    final ChanceLimit limit;

    /**
     * A set, and last the item that it adds up to.
     *
     * @param chance how many sets of this size or less would have fitted an unrelated amount; 0 where that is not weighed
     */
    record Fit(int[] items, double chance) {}

    /** An item that sets were sought for, and what {@link ChanceEstimate#bySize} says of it. */
    private record Target(int item, int candidates, double[] chances) {}

    /** Searches a pass in which every item has a usable key and amount. */
    SubsetSearch(BoundPass pass, Pass.Mode.Subsets limits, Tolerance tolerance, Job job) {
        this.pass = pass;
        this.limits = limits;
        this.job = job;
        Heap.reserve(BYTES_PER_ITEM * pass.itemCount());

        claims = new int[pass.itemCount()];
        amounts = new BigDecimal[pass.itemCount()];
        WordColumn left = (WordColumn) pass.amounts().left();
        WordColumn right = (WordColumn) pass.amounts().right();
        Arrays.setAll(
                amounts, item -> item < pass.leftCount ? left.decimal(item) : right.decimal(item - pass.leftCount));
        window = tolerance instanceof Tolerance.Exact ? null : Window.of(tolerance, left, ZoneOffset.UTC);
        estimate = limits.weighsChance() ? new ChanceEstimate(amounts) : null;
        limit = new ChanceLimit(window == null);
        pass.candidates(pass.conditions, job).index(pass::compareItems, job).forEachKey(() -> this::searchKey);
    }

    private void searchKey(CandidateTree left, CandidateTree right) {
        job.checkpoint();
        int[] leftItems = byAmount(left.size(), left::item);
        int[] rightItems = byAmount(right.size(), right::item);
        SubsetFinder finder = new SubsetFinder(amounts, limits.budget(), job);
        List<Fit> firstClaims = new ArrayList<>();
        List<Target> targets = new ArrayList<>();
        claim(leftItems, right, rightItems, finder, firstClaims, targets);
        claim(rightItems, left, leftItems, finder, firstClaims, targets);
        if (finder.isExhausted()) {
            recordExhausted(leftItems, rightItems);
            return;
        }
        firstClaims.removeIf(fit -> Arrays.stream(fit.items).anyMatch(item -> claims[item] > 1));
        recordFits(firstClaims, targets);
    }

    private synchronized void recordFits(List<Fit> found, List<Target> targets) {
        fits.addAll(found);
        targets.forEach(target -> limit.countSets(target.candidates, limits.mostRows()));
        Set<Integer> fitted = new HashSet<>();
        found.forEach(fit -> Arrays.stream(fit.items).forEach(fitted::add));
        targets.stream()
                .filter(target -> !fitted.contains(target.item))
                .forEach(target -> limit.addUnfitted(target.chances));
    }

    private void claim(
            int[] items,
            CandidateTree tree,
            int[] everyCandidate,
            SubsetFinder finder,
            List<Fit> firstClaims,
            List<Target> targets) {
        boolean hasWindows = pass.conditions.stream().anyMatch(condition -> condition.window() != null);
        finder.useCandidates(everyCandidate);
        for (int i = 0; i < items.length && !finder.isExhausted(); i++) {
            int target = items[i];
            if (hasWindows) {
                IntList found = new IntList();
                tree.forEachCandidate(target, candidate -> {
                    found.add(candidate);
                    return finder.step();
                });
                finder.useCandidates(byAmount(found.size(), found::get));
            }
            BigDecimal reach = reach(target);
            double[] chances = estimate == null
                    ? new double[0]
                    : estimate.bySize(target, 2 * reach.doubleValue(), finder.candidates(), limits.mostRows());
            targets.add(new Target(target, finder.candidates().length, chances));
            int claimsBefore = firstClaims.size();
            finder.findSmallest(amounts[target].subtract(reach), amounts[target].add(reach), limits.mostRows(), set -> {
                boolean isFit = agree(target, set);
                // Two single rows claim each other, and that is one claim, not two.
                if (isFit && (set.length > 1 || target < pass.leftCount)) {
                    int[] match = Arrays.copyOf(set, set.length + 1);
                    match[set.length] = target;
                    for (int item : match) {
                        claims[item]++;
                    }
                    if (firstClaims.size() == claimsBefore) {
                        firstClaims.add(new Fit(
                                match, estimate == null ? 0 : chances[Math.min(set.length, chances.length) - 1]));
                    }
                }
                return isFit;
            });
        }
    }

    /** Returns how far a set's total can be from an item's amount. Where the set is the reference, that is only a bound. */
    private BigDecimal reach(int target) {
        if (window == null) {
            return BigDecimal.ZERO;
        }
        BigInteger size = amounts[target].unscaledValue().abs();
        BigInteger reach = window.high(size).subtract(size);
        if (target < pass.leftCount) {
            reach = size.compareTo(window.high(BigInteger.ZERO)) <= 0 ? reach.max(size) : reach;
            for (int tries = 0; window.low(size.add(reach).add(BigInteger.ONE)).compareTo(size) <= 0; tries++) {
                if (tries == MOST_WIDENINGS) {
                    return new BigDecimal(SymmetricWindow.UNLIMITED);
                }
                reach = reach.add(reach.shiftRight(3)).add(BigInteger.ONE);
            }
        }
        return new BigDecimal(reach, amounts[target].scale());
    }

    private boolean agree(int target, int[] set) {
        if (window == null) {
            return true;
        }
        BigInteger total = Arrays.stream(set)
                .mapToObj(item -> amounts[item].unscaledValue())
                .reduce(BigInteger.ZERO, BigInteger::add);
        BigInteger own = amounts[target].unscaledValue();
        return target < pass.leftCount ? window.holds(own, total) : window.holds(total, own);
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
