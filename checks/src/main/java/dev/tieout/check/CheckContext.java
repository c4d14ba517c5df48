package dev.tieout.check;

import dev.tieout.source.Source;
import dev.tieout.table.RunOptions;
import java.util.Optional;

/**
 * Where and how checks run.
 *
 * @param target holds the tables that are checked
 * @param reference holds the reference side of comparisons and diffs
 * @param history needed by checks of change, and added to by every metric and volumetric check
 * @param options one deadline for the whole run, and the clock
 */
public record CheckContext(Source target, Source reference, Optional<ObservationHistory> history, RunOptions options) {
    /** Returns one source for both sides, no history and the default options. */
    public static CheckContext of(Source source) {
        return new CheckContext(source, source, Optional.empty(), RunOptions.defaults());
    }

    /** Reads reference sides from this source. */
    public CheckContext withReference(Source source) {
        return new CheckContext(target, source, history, options);
    }

    /** Keeps observations here. */
    public CheckContext withHistory(ObservationHistory observations) {
        return new CheckContext(target, reference, Optional.of(observations), options);
    }

    /** Runs under these options. */
    public CheckContext withOptions(RunOptions runOptions) {
        return new CheckContext(target, reference, history, runOptions);
    }

    @Override
    public String toString() {
        return "CheckContext[" + target.name() + " against " + reference.name() + ", " + options + "]";
    }
}
