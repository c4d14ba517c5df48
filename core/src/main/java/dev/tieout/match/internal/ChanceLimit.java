package dev.tieout.match.internal;

import java.util.Arrays;

/**
 * Decides how likely by chance a fit may be and still be matched. The rows that found no fit are taken to be unrelated, and
 * tell how many false fits to expect at each level of chance. The limit is the highest level at which those are a small share
 * of the fits found. So it is strict where about as many fit as chance predicts, and lenient where nearly all rows fit.
 */
final class ChanceLimit {
    /** A fit that was more likely than this is never matched. */
    private static final double HOPELESS = 0.5;

    private static final int LEVELS_PER_HALVING = 4;
    private static final int LEVELS = 40 * LEVELS_PER_HALVING;

    /** Expectations are added as whole numbers of this, because a sum of doubles depends on its order. */
    private static final double UNIT = 0x1p-32;

    private static final double FALSE_SHARE = 0.003;

    /** The likeliest of the matched fits may be false this many times as often as all of them. */
    private static final int LEEWAY_AT_THE_LIMIT = 5;

    /** Unrelated rows assumed beyond those seen, so that a lone fit needs a chance under 0.15%. */
    private static final int UNSEEN_ROWS = 2;

    private final boolean isExact;
    private final long[] expected = new long[LEVELS + 1];

    /** Within a tolerance, the rows without a fit that could have had one of each level and no worse. */
    private final int[] reaching = new int[LEVELS + 1];

    ChanceLimit(boolean isExact) {
        this.isExact = isExact;
    }

    /** Takes what {@link ChanceEstimate#bySize} says of a row that has no fit. */
    void addUnfitted(double[] chances) {
        for (int i = isExact ? 0 : Math.max(0, chances.length - 1); i < chances.length; i++) {
            expected[levelOf(chances[i])] +=
                    Math.round(Math.min(1, chances[i] - (i == 0 || !isExact ? 0 : chances[i - 1])) / UNIT);
            reaching[levelOf(chances[i])] += isExact ? 0 : 1;
        }
    }

    /** Returns, for each fit, the share of false ones among the fits that are at least as good. */
    double[] falseShares(double[] chances) {
        int[] found = new int[LEVELS + 1];
        Arrays.stream(chances).filter(chance -> chance != 0).forEach(chance -> found[levelOf(chance)]++);
        double[] shares = new double[LEVELS + 1];
        double[] falseUpTo = new double[LEVELS];
        int[] fitsUpTo = new int[LEVELS];
        long falseFits = 0;
        int reachingFurther = UNSEEN_ROWS + Arrays.stream(reaching).sum();
        for (int level = 0, fits = 0; level < LEVELS; level++) {
            falseFits += expected[level];
            fits += found[level];
            reachingFurther -= reaching[level];
            falseUpTo[level] = falseFits * UNIT + reachingFurther * chanceAt(level);
            fitsUpTo[level] = fits;
            // Many sure fits must not carry a few doubtful ones, so those of about this level count by themselves too.
            int below = level - LEVELS_PER_HALVING;
            double ofItsLikes =
                    below < 0 ? 0 : Math.max(UNIT, falseUpTo[level] - falseUpTo[below]) / (fits - fitsUpTo[below]);
            shares[level] = Math.min(1, Math.max(falseUpTo[level] / fits, ofItsLikes / LEEWAY_AT_THE_LIMIT));
        }
        shares[LEVELS] = 1;
        for (int level = LEVELS - 1; level >= 0; level--) {
            shares[level] = Math.min(shares[level], shares[level + 1]);
        }
        return Arrays.stream(chances)
                .map(chance -> chance == 0 ? 0 : shares[levelOf(chance)])
                .toArray();
    }

    static boolean allows(double share) {
        return share <= FALSE_SHARE;
    }

    /** Levels rise with the chance, and the last holds what is hopeless. */
    private static int levelOf(double chance) {
        double halvings = StrictMath.log(HOPELESS / chance) / StrictMath.log(2);
        return chance <= HOPELESS ? LEVELS - 1 - (int) Math.min(LEVELS - 1, halvings * LEVELS_PER_HALVING) : LEVELS;
    }

    private static double chanceAt(int level) {
        return HOPELESS * StrictMath.pow(2, (level + 1.0 - LEVELS) / LEVELS_PER_HALVING);
    }
}
