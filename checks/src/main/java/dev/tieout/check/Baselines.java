package dev.tieout.check;

import dev.tieout.table.internal.spec.HiddenImplementation;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.spec.Require;
import java.util.Collections;
import java.util.List;
import org.immutables.value.Value;

/** Which observations a metric or a row count is compared with, and what happens when there are too few. */
@Value.Immutable
@HiddenImplementation
public abstract class Baselines {
    Baselines() {}

    static Baselines defaults() {
        return ImmutableBaselines.builder().passWithoutBaseline(false).build();
    }

    /** Returns the variables that have a series of observations for each of their values. */
    public abstract List<String> seriesBy();

    /** Returns the variables that may differ within a series, beside dates. */
    public abstract List<String> sameSeriesAcross();

    /** Returns whether the check passes while it has too few baselines. */
    public abstract boolean passWithoutBaseline();

    @Value.Check
    final void requireOneChoice() {
        Require.that(
                Collections.disjoint(seriesBy(), sameSeriesAcross()),
                "A variable belongs in seriesBy or in sameSeriesAcross, not in both.");
    }

    final Baselines plusSeriesBy(List<String> names) {
        return ImmutableBaselines.copyOf(this).withSeriesBy(Lists.plus(seriesBy(), names));
    }

    final Baselines plusSameSeriesAcross(List<String> names) {
        return ImmutableBaselines.copyOf(this).withSameSeriesAcross(Lists.plus(sameSeriesAcross(), names));
    }

    final Baselines passing() {
        return ImmutableBaselines.copyOf(this).withPassWithoutBaseline(true);
    }

    /** Returns what a check's description goes on with. */
    final String asSuffix() {
        return (seriesBy().isEmpty() ? "" : ", series by " + String.join(" and ", seriesBy()))
                + (sameSeriesAcross().isEmpty()
                        ? ""
                        : ", same series across " + String.join(" and ", sameSeriesAcross()))
                + (passWithoutBaseline() ? ", passing without a baseline" : "");
    }
}
