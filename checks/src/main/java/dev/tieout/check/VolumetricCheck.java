package dev.tieout.check;

import java.util.List;

/**
 * Holds a row count to an interval, or to its own history.
 *
 * @param name what results call it, and the key of its observations
 * @param rows what is counted
 * @param expectation what the count is held to
 * @param variables the values bound so far
 */
public record VolumetricCheck(String name, Selection rows, Expectation expectation, Variables variables)
        implements Check {
    /** Counts a whole table. */
    public static ExpectationStep<VolumetricCheck> rowsOf(String table) {
        return rowsOf(Selection.of(table));
    }

    /** Counts the rows that pass the filters. They also name the check. */
    public static ExpectationStep<VolumetricCheck> rowsOf(Selection rows) {
        String name = "Rows of " + rows;
        return new ExpectationStep<>(
                name, expectation -> new VolumetricCheck(name, rows, expectation, Variables.none()));
    }

    /** Names the check. Checks of one name share their observations. */
    public VolumetricCheck named(String newName) {
        return new VolumetricCheck(newName, rows, expectation, variables);
    }

    /** Gives <code>{{ variable }}</code> its value. */
    public VolumetricCheck bind(String variable, Object value) {
        return new VolumetricCheck(name, rows, expectation, variables.with(variable, value));
    }

    MetricCheck asMetric() {
        return new MetricCheck(name, new Aggregate("COUNT(*)", rows, List.of()), expectation, variables);
    }

    @Override
    public String toString() {
        return "Rows of " + rows + ": " + expectation;
    }
}
