package dev.tieout.check;

import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.spec.Require;
import java.math.BigDecimal;
import java.util.Optional;

/**
 * A range of exact numbers that includes its bounds.
 *
 * @param low empty for no lower bound
 * @param high empty for no upper bound
 */
public record Interval(Optional<BigDecimal> low, Optional<BigDecimal> high) {
    /** Refuses a range that holds nothing, or everything. */
    public Interval {
        low = low.map(Values::withinLimit);
        high = high.map(Values::withinLimit);
        Require.that(low.isPresent() || high.isPresent(), "An interval needs a bound.");
        Require.that(
                low.isEmpty() || high.isEmpty() || low.get().compareTo(high.get()) <= 0,
                "An interval cannot end before it starts.");
    }

    /**
     * Returns [low, high].
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if low is above high
     */
    public static Interval between(BigDecimal low, BigDecimal high) {
        return new Interval(Optional.of(low), Optional.of(high));
    }

    /**
     * Returns [low, high].
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if low is above high
     */
    public static Interval between(long low, long high) {
        return between(BigDecimal.valueOf(low), BigDecimal.valueOf(high));
    }

    /** Returns everything from this bound up. */
    public static Interval atLeast(BigDecimal low) {
        return new Interval(Optional.of(low), Optional.empty());
    }

    /** Returns everything from this bound up. */
    public static Interval atLeast(long low) {
        return atLeast(BigDecimal.valueOf(low));
    }

    /** Returns everything up to this bound. */
    public static Interval atMost(BigDecimal high) {
        return new Interval(Optional.empty(), Optional.of(high));
    }

    /** Returns everything up to this bound. */
    public static Interval atMost(long high) {
        return atMost(BigDecimal.valueOf(high));
    }

    /** Tests a fraction without dividing, so nothing is rounded. The denominator is above zero. */
    boolean contains(BigDecimal numerator, BigDecimal denominator) {
        return low.map(bound -> bound.multiply(denominator).compareTo(numerator) <= 0)
                        .orElse(true)
                && high.map(bound -> bound.multiply(denominator).compareTo(numerator) >= 0)
                        .orElse(true);
    }

    @Override
    public String toString() {
        return low.map(bound -> "[" + bound.toPlainString()).orElse("(-infinity") + ", "
                + high.map(bound -> bound.toPlainString() + "]").orElse("infinity)");
    }
}
