package dev.tieout.check;

import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.spec.Require;
import java.util.function.Function;

/**
 * A metric or volumetric check that still needs to be told what to expect. All bounds are inclusive.
 *
 * @param <C> the check
 */
public final class ExpectationStep<C extends Check> {
    private final String subject;
    private final Function<Expectation, C> check;

    ExpectationStep(Object subject, Function<Expectation, C> check) {
        this.subject = subject.toString();
        this.check = check;
    }

    /** Takes the expectation as a value, for checks built from configuration. */
    public C meets(Expectation expectation) {
        return check.apply(expectation);
    }

    /**
     * Holds the value to an interval.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if low is above high
     */
    public C isBetween(long low, long high) {
        return isIn(Interval.between(low, high));
    }

    /** Holds the value to an interval, which may have decimals or one bound only. */
    public C isIn(Interval interval) {
        return check.apply(new Expectation.Value(interval));
    }

    /**
     * Holds the signed change since the last baseline to an interval.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if low is above high
     */
    public C changesBy(long low, long high) {
        return changesBy(Interval.between(low, high));
    }

    /** See {@link Expectation.Change}. */
    public C changesBy(Interval interval) {
        return check.apply(new Expectation.Change(interval));
    }

    /**
     * Holds the signed percent change since the last baseline to an interval.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if low is above high
     */
    public C changesByPercent(long low, long high) {
        return changesByPercent(Interval.between(low, high));
    }

    /** See {@link Expectation.PercentChange}. */
    public C changesByPercent(Interval interval) {
        return check.apply(new Expectation.PercentChange(interval));
    }

    /**
     * Holds the value to the mean of the last baselines, plus or minus so many standard deviations.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} for fewer than two observations, or deviations that are
     *     negative or not finite
     */
    public C staysNearMean(int observations, double deviations) {
        Require.that(Double.isFinite(deviations), "A number of standard deviations must be finite.");
        return check.apply(new Expectation.NearMean(observations, Values.shortestDecimal(deviations)));
    }

    @Override
    public String toString() {
        return subject + ", with no expectation yet";
    }
}
