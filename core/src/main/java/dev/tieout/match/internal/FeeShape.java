package dev.tieout.match.internal;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;

/**
 * Tells how special the gap between a payment and a set is. Fees are small, round, or a round share of the total, and the
 * gap of a chance fit is seldom any of these.
 */
final class FeeShape {
    /** Rates such as 2.9% and 1.25% are multiples of this. */
    private static final double RATE_STEP = 0.0005;

    private final BigDecimal[] amounts;

    /** How often two amounts have the same cents. Among prices that all end in .99, a whole gap says nothing. */
    private final double sameCents;

    FeeShape(BigDecimal[] amounts) {
        this.amounts = amounts;
        Map<BigDecimal, Integer> counts = new HashMap<>();
        long pairs = 0;
        for (BigDecimal amount : amounts) {
            BigDecimal cents = amount.abs().subtract(amount.abs().setScale(0, RoundingMode.DOWN));
            pairs += counts.merge(cents.stripTrailingZeros(), 1, Integer::sum) - 1;
        }
        sameCents = 2.0 * pairs / amounts.length / Math.max(1, amounts.length - 1);
    }

    /** Returns the share of the gaps up to the reach that are as special as this one, or more so. */
    double shareAsSpecial(int target, int[] set, BigDecimal gap, double reach) {
        if (gap.signum() == 0) {
            return 0;
        }
        BigDecimal sum = BigDecimal.ZERO;
        double grain = ChanceEstimate.grainOf(amounts[target]);
        for (int item : set) {
            sum = sum.add(amounts[item]);
            grain = Math.min(grain, ChanceEstimate.grainOf(amounts[item]));
        }
        // A gap's rank is its count of steps: 15.00 is 15 units, and 2.9% is 58 steps of a rate.
        double size = gap.doubleValue();
        double rateStep = sum.abs().doubleValue() * RATE_STEP;
        double rateSteps = Math.rint(size / rateStep);
        boolean isRate = rateSteps > 0 && Math.abs(size - rateSteps * rateStep) <= 0.501 * grain;
        double rank = Math.min(size / ChanceEstimate.grainOf(gap), isRate ? rateSteps : Double.POSITIVE_INFINITY);

        double asSpecial = Math.min(rank, reach / rateStep) * grain;
        for (double step = grain; step < reach; step *= 10) {
            asSpecial += Math.min(rank, reach / step) * Math.max(grain, Math.min(step, sameCents));
        }
        return Math.min(1, asSpecial / reach);
    }
}
