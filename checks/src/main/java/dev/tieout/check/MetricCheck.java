package dev.tieout.check;

import dev.tieout.table.internal.Require;

/**
 * Holds one aggregate to an interval, or to its own history. NULL, NaN and the infinities fail.
 *
 * @param name what results call it, and the key of its observations
 * @param aggregate gives one number
 * @param expectation what that number is held to
 * @param variables the values bound so far
 */
public record MetricCheck(String name, Aggregate aggregate, Expectation expectation, Variables variables)
        implements Check {
    /** Refuses a grouped aggregate. */
    public MetricCheck {
        Require.that(aggregate.groups().isEmpty(), "A metric is one number, so its aggregate cannot be grouped.");
    }

    /** Starts with the aggregate, which also names the check. */
    public static ExpectationStep<MetricCheck> that(Aggregate aggregate) {
        return new ExpectationStep<>(
                aggregate,
                expectation -> new MetricCheck(aggregate.toString(), aggregate, expectation, Variables.none()));
    }

    /** Names the check. Checks of one name share their observations. */
    public MetricCheck named(String newName) {
        return new MetricCheck(newName, aggregate, expectation, variables);
    }

    /** Gives <code>{{ variable }}</code> its value. */
    public MetricCheck bind(String variable, Object value) {
        return new MetricCheck(name, aggregate, expectation, variables.with(variable, value));
    }

    @Override
    public String toString() {
        return aggregate + ": " + expectation;
    }
}
