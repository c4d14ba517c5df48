package dev.tieout.match.internal;

import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.math.BigDecimal;
import java.util.function.Predicate;

/** Lists the smallest sets of candidates that add up to an amount in a range, within a budget of steps. */
final class SubsetFinder {
    private static final int STEPS_PER_CHECKPOINT = 1 << 16;

    private final BigDecimal[] amounts;
    private final Job job;
    private long stepsLeft;
    private int[] candidates = new int[0];

    /** The total of the first i candidates, which bounds what any run of them can add up to. */
    private BigDecimal[] runningTotals = {BigDecimal.ZERO};

    SubsetFinder(BigDecimal[] amounts, long budget, Job job) {
        this.amounts = amounts;
        this.stepsLeft = budget;
        this.job = job;
    }

    /** Sets the items to choose from, in ascending order of amount. */
    void useCandidates(int[] items) {
        candidates = items;
        runningTotals = new BigDecimal[items.length + 1];
        runningTotals[0] = BigDecimal.ZERO;
        for (int i = 0; i < items.length; i++) {
            runningTotals[i + 1] = runningTotals[i].add(amounts[items[i]]);
        }
    }

    /** Spends a step, and returns whether there was one left. */
    boolean step() {
        if (--stepsLeft % STEPS_PER_CHECKPOINT == 0) {
            job.checkpoint();
        }
        return !isExhausted();
    }

    boolean isExhausted() {
        return stepsLeft < 0;
    }

    /** Offers each set to the judge, in an array that is used again, up to the first size of which it takes one. */
    void findSmallest(BigDecimal low, BigDecimal high, int mostRows, Predicate<int[]> judge) {
        boolean any = false;
        for (int size = 1; size <= Math.min(mostRows, candidates.length) && !any; size++) {
            any = extend(new int[size], 0, 0, low, high.subtract(low), judge);
        }
    }

    private boolean extend(
            int[] set, int chosen, int from, BigDecimal missing, BigDecimal leeway, Predicate<int[]> judge) {
        int needed = set.length - chosen;
        int count = candidates.length;
        boolean any = false;
        BigDecimal most = leeway.signum() == 0 ? missing : missing.add(leeway);
        int first = firstAtLeast(missing.subtract(total(count - needed + 1, count)), from);
        for (int i = first;
                i + needed <= count && step() && total(i, i + needed).compareTo(most) <= 0;
                i++) {
            set[chosen] = candidates[i];
            any |= needed == 1
                    ? judge.test(set)
                    : extend(set, chosen + 1, i + 1, missing.subtract(amounts[candidates[i]]), leeway, judge);
        }
        return any;
    }

    int[] candidates() {
        return candidates;
    }

    private BigDecimal total(int from, int to) {
        return runningTotals[to].subtract(runningTotals[from]);
    }

    private int firstAtLeast(BigDecimal amount, int from) {
        return Rows.firstWhere(from, candidates.length, place -> amounts[candidates[place]].compareTo(amount) >= 0);
    }
}
