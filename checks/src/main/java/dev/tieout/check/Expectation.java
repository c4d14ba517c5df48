package dev.tieout.check;

import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.spec.Require;
import java.math.BigDecimal;

/** What a metric or a row count is held to. */
public sealed interface Expectation {
    /**
     * The value itself lies in the interval.
     *
     * @param interval inclusive
     */
    record Value(Interval interval) implements Expectation {
        @Override
        public String toString() {
            return "value in " + interval;
        }
    }

    /**
     * The value minus the last baseline lies in the interval. See {@link Observation#isBaseline()}.
     *
     * @param interval inclusive and signed
     */
    record Change(Interval interval) implements Expectation {
        @Override
        public String toString() {
            return "change in " + interval;
        }
    }

    /**
     * As {@link Change}, in percent of the last baseline's magnitude. Any change from 0 fails.
     *
     * @param interval inclusive and signed
     */
    record PercentChange(Interval interval) implements Expectation {
        @Override
        public String toString() {
            return "percent change in " + interval;
        }
    }

    /**
     * The value lies near the mean of the last baselines.
     *
     * @param observations how many make the mean; 2 at least
     * @param deviations how many sample standard deviations the value may be from it, inclusive
     */
    record NearMean(int observations, BigDecimal deviations) implements Expectation {
        /** Refuses too short a window and a negative distance. */
        public NearMean {
            Require.that(observations >= 2, "A standard deviation needs two observations at least.");
            Require.that(
                    Values.withinLimit(deviations).signum() >= 0,
                    "A number of standard deviations cannot be negative.");
        }

        @Override
        public String toString() {
            return "within " + deviations.toPlainString() + " standard deviations of the mean of the last "
                    + observations;
        }
    }
}
