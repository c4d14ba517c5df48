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
 * <p>Every row claims each smallest set that adds up to it, or within a tolerance every set. A row and the set that it
 * prefers fit only if no other claim touches any of them. All claims are counted before one is accepted, so neither the result nor the steps depend on row order.
 */
final class SubsetSearch {
    /** An amount, the running totals that prune the search, and a claim. */
    private static final long BYTES_PER_ITEM = 320;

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
    private final @Nullable FeeShape fees;
    final ChanceLimit limit;

    /**
     * A set, and last the item that it adds up to.
     *
     * @param chance how many sets would have fitted an unrelated amount as well; 0 where that is not weighed
     */
    record Fit(int[] items, double chance) {}

    /** An item that sets were sought for, and what {@link ChanceEstimate#bySize} says of it. */
    private record Target(int item, double[] chances, double reach, OwnSets sets) {}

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
        fees = estimate != null && window != null ? new FeeShape(amounts) : null;
        limit = new ChanceLimit(window == null);
        pass.candidates(pass.conditions, job).index(pass::compareItems, job).forEachKey(() -> this::searchKey);
    }

    private void searchKey(CandidateTree left, CandidateTree right) {
        job.checkpoint();
        int[] leftItems = byAmount(left.size(), left::item);
        int[] rightItems = byAmount(right.size(), right::item);
        SubsetFinder finder = new SubsetFinder(amounts, limits.budget(), job);

        List<Target> targets = new ArrayList<>();
        claim(leftItems, right, rightItems, finder, targets);
        claim(rightItems, left, leftItems, finder, targets);
        if (finder.isExhausted()) {
            recordExhausted(leftItems, rightItems);
            return;
        }
        List<Fit> found = new ArrayList<>();
        for (Target target : targets) {
            int[] set = target.sets.preferred();
            if (isOwnClaim(target.item, set) && target.sets.isUncontested(target.item, claims)) {
                int[] match = Arrays.copyOf(set, set.length + 1);
                match[set.length] = target.item;
                found.add(new Fit(match, chanceOf(target, set)));
            }
        }
        recordFits(found, targets);
    }

    /** Two single rows claim each other, and that is one claim, not two. */
    private boolean isOwnClaim(int target, int[] set) {
        return set.length > (target < pass.leftCount ? 0 : 1);
    }

    /** Within a tolerance, a fit whose gap looks like a fee is the less likely by chance. */
    private double chanceOf(Target target, int[] set) {
        double[] chances = target.chances;
        if (chances.length == 0) {
            return 0;
        }
        return fees == null
                ? chances[Math.min(set.length, chances.length) - 1]
                : chances[chances.length - 1] * fees.shareAsSpecial(target.item, set, target.sets.gap(), target.reach);
    }

    private synchronized void recordFits(List<Fit> found, List<Target> targets) {
        fits.addAll(found);
        Set<Integer> fitted = new HashSet<>();
        found.forEach(fit -> Arrays.stream(fit.items).forEach(fitted::add));
        // Within a tolerance a false fit needs a row that nothing else fits, and those are as many as the rows with no
        // claim.
        targets.stream()
                .filter(target -> window == null ? !fitted.contains(target.item) : claims[target.item] == 0)
                .forEach(target -> limit.addUnfitted(target.chances));
    }

    private void claim(
            int[] items, CandidateTree tree, int[] everyCandidate, SubsetFinder finder, List<Target> targets) {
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
            OwnSets sets = new OwnSets();
            targets.add(new Target(target, chances, reach.doubleValue(), sets));
            finder.findSmallest(amounts[target].subtract(reach), amounts[target].add(reach), limits.mostRows(), set -> {
                BigDecimal gap = gapIfFit(target, set);
                if (gap != null) {
                    sets.add(set, gap);
                }
                if (gap != null && isOwnClaim(target, set)) {
                    claims[target]++;
                    for (int item : set) {
                        claims[item]++;
                    }
                }
                // Larger sets may fit a tolerance too.
                return window == null;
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

    private @Nullable BigDecimal gapIfFit(int target, int[] set) {
        if (window == null) {
            return BigDecimal.ZERO;
        }
        BigInteger total = Arrays.stream(set)
                .mapToObj(item -> amounts[item].unscaledValue())
                .reduce(BigInteger.ZERO, BigInteger::add);
        BigInteger own = amounts[target].unscaledValue();
        boolean fits = target < pass.leftCount ? window.holds(own, total) : window.holds(total, own);
        // Money in never settles money out, however small both are.
        return fits && own.signum() * total.signum() >= 0
                ? new BigDecimal(own.subtract(total).abs(), amounts[target].scale())
                : null;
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
