package dev.tieout.check;

import dev.tieout.source.Source;

/**
 * Something that must hold in a database. Checks are immutable data. Running one never throws for bad SQL, bad data
 * or a source that is down: that is an {@link Outcome#ERRORED} result. An interrupt does throw.
 */
public sealed interface Check permits AggregationComparisonCheck, MetricCheck, VolumetricCheck, DataDiffCheck {
    /** Returns what results, and any history, call this check. */
    String name();

    /** Returns the values bound so far. */
    Variables variables();

    /** Runs with every table in one source. */
    default CheckResult run(Source source) {
        return run(CheckContext.of(source));
    }

    /** Runs with the reference side in a source of its own. */
    default CheckResult run(Source target, Source reference) {
        return run(CheckContext.of(target).withReference(reference));
    }

    /** Runs against earlier observations, and adds this one to them. */
    default CheckResult run(Source source, ObservationHistory history) {
        return run(CheckContext.of(source).withHistory(history));
    }

    /** Runs with any mix of sources, history, deadline and clock. */
    default CheckResult run(CheckContext context) {
        return new CheckRunner(context, Variables.none()).run(this);
    }
}
