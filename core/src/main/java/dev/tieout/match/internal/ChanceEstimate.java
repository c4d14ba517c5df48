package dev.tieout.match.internal;

import dev.tieout.table.internal.rows.Rows;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;

/**
 * Estimates how many sets of candidates would fit an amount that has nothing to do with them. Such an amount might as well
 * have been half or twice as large, so each set whose total lies in that span had a chance: the width of the fit over the
 * span's. Round amounts have few values to take, and so fit more easily.
 */
final class ChanceEstimate {
    private static final int SAMPLES = 48;
    private static final double MANY_FITS = 4;

    private static final double LOG_OF_SPAN = StrictMath.log(4);

    private final double[] amounts;

    private final double[] grains;

    ChanceEstimate(BigDecimal[] exact) {
        amounts = Arrays.stream(exact).mapToDouble(BigDecimal::doubleValue).toArray();
        grains = Arrays.stream(exact).mapToDouble(ChanceEstimate::grainOf).toArray();
    }

    /** Returns the largest power of ten that divides an amount. */
    static double grainOf(BigDecimal amount) {
        return BigDecimal.ONE
                .scaleByPowerOfTen(-amount.stripTrailingZeros().scale())
                .doubleValue();
    }

    /**
     * Returns the expected fits among sets of up to 1 row, up to 2 and so on. It ends early, at infinity, once they are many.
     *
     * @param width of the totals that fit; 0 for an exact fit, where a single equal row is no coincidence
     * @param candidates in ascending order of amount
     */
    double[] bySize(int target, double width, int[] candidates, int mostRows) {
        double amount = amounts[target];
        // Where no amounts cancel, those beyond the span are in no set that counts.
        boolean cancel =
                candidates.length > 0 && amounts[candidates[0]] < 0 && amounts[candidates[candidates.length - 1]] > 0;
        double most = 2 * Math.abs(amount) + width;
        int from = cancel ? 0 : countBelow(candidates, -most);
        int count = (cancel ? candidates.length : countBelow(candidates, Math.nextUp(most))) - from;
        double[] chances = new double[Math.max(1, Math.min(mostRows, count))];
        // A fixed seed, and candidates in the order of their amounts, make this the same in any row order.
        SplittableRandom random = new SplittableRandom(count);
        IntSupplier draw = () -> candidates[from + random.nextInt(count)];
        int[][] sets = new int[SAMPLES][chances.length];
        double setCount = 1;
        double expected = 0;
        for (int size = 1; size <= chances.length && count > 0; size++) {
            setCount = setCount * (count - size + 1) / size;
            // One more than were seen, since a sample misses what is rare.
            double widths = Math.max(width, Math.min(grains[target], grains[candidates[from]]));
            for (int[] set : sets) {
                drawAnother(set, size, draw);
                widths += widthIfInSpan(set, size, target, width);
            }
            double span = amount == 0
                    ? Math.max(-amounts[candidates[from]], amounts[candidates[from + count - 1]])
                    : Math.abs(amount) * LOG_OF_SPAN;
            expected += width == 0 && size == 1 ? 0 : setCount * widths / (SAMPLES + 1) / span;
            chances[size - 1] = expected <= MANY_FITS ? expected : Double.POSITIVE_INFINITY;
            if (Double.isInfinite(chances[size - 1])) {
                return Arrays.copyOf(chances, size);
            }
        }
        return chances;
    }

    private int countBelow(int[] candidates, double amount) {
        return Rows.firstWhere(0, candidates.length, place -> amounts[candidates[place]] >= amount);
    }

    private static void drawAnother(int[] set, int size, IntSupplier draw) {
        boolean isNew = false;
        while (!isNew) {
            set[size - 1] = draw.getAsInt();
            isNew = true;
            for (int i = 0; i < size - 1; i++) {
                isNew &= set[i] != set[size - 1];
            }
        }
    }

    private double widthIfInSpan(int[] set, int size, int target, double width) {
        double total = 0;
        double grain = grains[target];
        for (int i = 0; i < size; i++) {
            total += amounts[set[i]];
            grain = Math.min(grain, grains[set[i]]);
        }
        double ratio = amounts[target] == 0 ? 1 : total / amounts[target];
        return ratio >= 0.5 && ratio <= 2 ? Math.max(width, grain) : 0;
    }
}
