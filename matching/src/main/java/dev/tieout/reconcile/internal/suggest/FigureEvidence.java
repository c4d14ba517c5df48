package dev.tieout.reconcile.internal.suggest;

import static java.util.Objects.requireNonNull;

import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.text.Wording;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * What amounts and dates say about each pair: how much more often true pairs agree that well than unrelated rows do. The
 * first starts from a guess and is then learnt from the likely pairs. The second is counted in the data.
 */
final class FigureEvidence {
    /** The ways in which amounts agree. Those from NEAR on are the bands of their ratio. */
    private static final int EQUAL = 0;

    private static final int FLIPPED = 1;
    private static final int SWAPPED = 2;
    private static final int OPPOSITE = 3;
    private static final int NEAR = 4;
    private static final int UNKNOWN = -1;

    private static final double[] LOG_RATIOS = {0.01, 0.03, 0.1, 0.3, 1};
    private static final double[] GUESS_OF_AMOUNTS = {0.35, 0.02, 0.03, 0.01, 0.15, 0.12, 0.08, 0.07, 0.12, 0.05};
    private static final double[] DAYS = {0.5, 3.5, 7.5, 14.5, 30.5, 90.5};
    private static final double[] GUESS_OF_DAYS = {0.25, 0.35, 0.15, 0.1, 0.08, 0.05, 0.02};

    /** A guess counts as much as this many pairs. */
    private static final double WEIGHT_OF_GUESS = 30;

    /** Amounts that are further apart than the bands up to this one are no fee or rounding. */
    private static final int LAST_SMALL_GAP = NEAR + 2;

    private static final double SHARE_OF_OPPOSITES = 0.3;
    private static final double COST_OF_OTHER_CURRENCY = 5;

    private final OpenItems open;
    private final GapBands sizes;
    private final GapBands days;
    private final String[] digits;
    private final byte[] amountKinds;
    private final byte[] dayKinds;
    private final float[] surprises;
    private double[] logSharesOfAmounts = logs(GUESS_OF_AMOUNTS);
    private double[] logSharesOfDays = logs(GUESS_OF_DAYS);

    FigureEvidence(OpenItems open, int pairCount) {
        this.open = open;
        sizes = new GapBands(open.logSizes, LOG_RATIOS, StrictMath.log(1_000));
        days = new GapBands(open.days, DAYS, 365);
        Heap.reserve(6L * pairCount + 56L * open.count);
        digits = IntStream.range(0, open.count).mapToObj(open::digits).toArray(String[]::new);
        amountKinds = new byte[pairCount];
        dayKinds = new byte[pairCount];
        surprises = new float[pairCount];
    }

    /** Measures a range of pairs, which are all those of one left item. */
    void measure(int left, long[] pairs, int from, int to) {
        double[] ofSizes = sizes.sharesAround(open.logSizes[left]);
        double[] ofDays = days.sharesAround(open.days[left]);
        double ofEqual = Double.isNaN(open.logSizes[left]) ? 1 : shareOfEqual(left, ofSizes[0]);
        for (int pair = from; pair < to; pair++) {
            int right = Neighbours.rightOf(pairs[pair]);
            double ratio = Math.abs(open.logSizes[left] - open.logSizes[right]);
            double gap = Math.abs(open.days[left] - open.days[right]);
            int kind = Double.isNaN(ratio) ? UNKNOWN : kindOf(left, right, ratio);
            amountKinds[pair] = (byte) kind;
            dayKinds[pair] = (byte) (Double.isNaN(gap) ? UNKNOWN : days.bandOf(gap));
            double share = switch (kind) {
                case UNKNOWN -> 1;
                case EQUAL, FLIPPED -> ofEqual;
                case SWAPPED -> Math.min(1, ofEqual * digits[left].length());
                case OPPOSITE -> SHARE_OF_OPPOSITES;
                // Within a band, the nearer is a little the better.
                default -> ofSizes[kind - NEAR] * (1 + Math.min(1, ratio));
            };
            share *= Double.isNaN(gap) ? 1 : ofDays[dayKinds[pair]] * (1 + Math.min(1, gap / 100));
            surprises[pair] = (float)
                    (-StrictMath.log(share) - (open.differInCurrency(left, right) ? COST_OF_OTHER_CURRENCY : 0));
        }
    }

    /** An amount recurs as often as was seen, and also by its part of the values in the nearest band. Round ones have few rivals. */
    private double shareOfEqual(int item, double shareOfNearest) {
        BigDecimal amount = requireNonNull(open.amounts[item]);
        double values = 2
                * LOG_RATIOS[0]
                * amount.stripTrailingZeros().unscaledValue().abs().doubleValue();
        return sizes.shareEqualTo(open.logSizes[item]) + shareOfNearest / Math.max(1, Math.min(1e6, values));
    }

    private int kindOf(int left, int right, double logRatio) {
        boolean isOpposite = requireNonNull(open.amounts[left]).signum()
                != requireNonNull(open.amounts[right]).signum();
        if (logRatio == 0 && digits[left].equals(digits[right])) {
            return isOpposite ? FLIPPED : EQUAL;
        }
        return isOpposite
                ? OPPOSITE
                : TextWords.differBySwap(digits[left], digits[right]) ? SWAPPED : NEAR + sizes.bandOf(logRatio);
    }

    /** Returns the logarithm of the factor by which a pair's figures change its odds. */
    double weight(int pair) {
        return surprises[pair]
                + (amountKinds[pair] == UNKNOWN ? 0 : logSharesOfAmounts[amountKinds[pair]])
                + (dayKinds[pair] == UNKNOWN ? 0 : logSharesOfDays[dayKinds[pair]]);
    }

    /** Learns how true pairs agree in this data, given each pair's chance of being one. */
    void learn(float[] chances) {
        logSharesOfAmounts = learnt(GUESS_OF_AMOUNTS, amountKinds, chances);
        logSharesOfDays = learnt(GUESS_OF_DAYS, dayKinds, chances);
    }

    private static double[] learnt(double[] guess, byte[] kinds, float[] chances) {
        double[] counts =
                Arrays.stream(guess).map(share -> share * WEIGHT_OF_GUESS).toArray();
        for (int pair = 0; pair < kinds.length; pair++) {
            if (kinds[pair] != UNKNOWN) {
                counts[kinds[pair]] += chances[pair];
            }
        }
        double total = Arrays.stream(counts).sum();
        return logs(Arrays.stream(counts).map(count -> count / total).toArray());
    }

    private static double[] logs(double[] shares) {
        return Arrays.stream(shares).map(StrictMath::log).toArray();
    }

    boolean amountsAreAlike(int pair) {
        return amountKinds[pair] != UNKNOWN && amountKinds[pair] != OPPOSITE && amountKinds[pair] <= LAST_SMALL_GAP;
    }

    boolean amountsAreOpposed(int pair) {
        return amountKinds[pair] == OPPOSITE;
    }

    boolean isPartPayment(int pair, int left, int right) {
        return open.knowsAmount() && amountKinds[pair] > LAST_SMALL_GAP && !open.differInCurrency(left, right);
    }

    String describeAmounts(int pair, int left, int right) {
        if (amountKinds[pair] == UNKNOWN) {
            return "";
        }
        BigDecimal first = requireNonNull(open.amounts[left]);
        BigDecimal second = requireNonNull(open.amounts[right]);
        return switch (amountKinds[pair]) {
            case EQUAL -> "the same amount";
            case FLIPPED -> "the same amount with the sign flipped";
            case SWAPPED -> "two digits swapped in " + first.toPlainString() + " and " + second.toPlainString();
            default ->
                (amountsAreAlike(pair) ? "" : "but ") + "amounts "
                        + first.subtract(second).abs().toPlainString() + " apart";
        };
    }

    String describeDays(int pair, int left, int right) {
        long gap = (long) Math.abs(open.days[left] - open.days[right]);
        return dayKinds[pair] == UNKNOWN
                ? ""
                : gap == 0 ? "the same day" : (gap > 30 ? "but " : "") + Wording.count(gap, "day") + " apart";
    }
}
