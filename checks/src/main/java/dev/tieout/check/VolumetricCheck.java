package dev.tieout.check;

import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.spec.HiddenImplementation;
import java.util.List;
import org.immutables.value.Value;

/**
 * Holds a row count to an interval, or to its own history.
 *
 * <pre>{@code
 * VolumetricCheck.rowsOf("ORDERS").isBetween(1, 1000).run(source).requirePassed();
 * }</pre>
 */
@Value.Immutable
@HiddenImplementation
public abstract non-sealed class VolumetricCheck implements Check {
    VolumetricCheck() {}

    /** Counts a whole table. */
    public static ExpectationStep<VolumetricCheck> rowsOf(String table) {
        return rowsOf(Selection.of(table));
    }

    /** Counts the rows that pass the filters. They also name the check. */
    public static ExpectationStep<VolumetricCheck> rowsOf(Selection rows) {
        String name = "Rows of " + rows;
        return new ExpectationStep<>(
                name,
                expectation -> ImmutableVolumetricCheck.builder()
                        .name(name)
                        .rows(rows)
                        .expectation(expectation)
                        .baselines(Baselines.defaults())
                        .variables(Variables.none())
                        .build());
    }

    @Override
    public abstract String name();

    @Override
    public abstract Variables variables();

    /** Returns what is counted. */
    public abstract Selection rows();

    /** Returns what the number is held to. */
    public abstract Expectation expectation();

    /** Returns which observations it is compared with. */
    public abstract Baselines baselines();

    /** Names the check, and so its observations. Checks of one name share them, and belong in one suite. */
    public final VolumetricCheck named(String newName) {
        return copy().withName(newName);
    }

    /**
     * Gives <code>{{ variable }}</code> its value.
     *
     * @throws TieoutException with {@code INVALID_PARAMETER} for null, or a type that cannot be bound
     */
    public final VolumetricCheck bind(String variable, Object value) {
        return copy().withVariables(variables().with(variable, value));
    }

    /**
     * Keeps a series of observations for each value of these variables, such as a region.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if a variable is named both in seriesBy and in
     *     sameSeriesAcross
     */
    public final VolumetricCheck seriesBy(String... names) {
        return copy().withBaselines(baselines().plusSeriesBy(List.of(names)));
    }

    /**
     * Keeps one series of observations whatever the values of these variables, such as a batch number.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if a variable is named both in seriesBy and in
     *     sameSeriesAcross
     */
    public final VolumetricCheck sameSeriesAcross(String... names) {
        return copy().withBaselines(baselines().plusSameSeriesAcross(List.of(names)));
    }

    /** Passes while there are too few baselines, so that its first values become them. A lost history then goes unnoticed. */
    public final VolumetricCheck passingWithoutBaseline() {
        return copy().withBaselines(baselines().passing());
    }

    private ImmutableVolumetricCheck copy() {
        return ImmutableVolumetricCheck.copyOf(this);
    }

    final MetricCheck asMetric() {
        return ImmutableMetricCheck.builder()
                .name(name())
                .aggregate(new Aggregate("COUNT(*)", rows(), List.of()))
                .expectation(expectation())
                .baselines(baselines())
                .variables(variables())
                .build();
    }

    @Override
    public final String toString() {
        return "Rows of " + rows() + ": " + expectation() + baselines().asSuffix();
    }
}
