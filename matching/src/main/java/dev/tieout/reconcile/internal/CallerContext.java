package dev.tieout.reconcile.internal;

import dev.tieout.reconcile.RuleOutcome;
import dev.tieout.table.RunOptions;
import java.time.LocalDate;
import java.util.List;

/**
 * What a reconciliation carries along from call to call, and a store does not keep.
 *
 * @param seenVersion the version that the next decision was made from, or 0
 */
record CallerContext(String who, String note, int seenVersion, RunOptions options, List<RuleOutcome> ruleOutcomes) {
    static CallerContext of(RunOptions options) {
        return new CallerContext("", "", 0, options, List.of());
    }

    CallerContext by(String newWho, String newNote) {
        return new CallerContext(newWho, newNote, seenVersion, options, ruleOutcomes);
    }

    CallerContext using(RunOptions newOptions) {
        return new CallerContext(who, note, seenVersion, newOptions, ruleOutcomes);
    }

    CallerContext reporting(List<RuleOutcome> outcomes) {
        return new CallerContext(who, note, seenVersion, options, List.copyOf(outcomes));
    }

    CallerContext seeing(int version) {
        return new CallerContext(who, note, version, options, ruleOutcomes);
    }

    LocalDate today() {
        return LocalDate.now(options.clock());
    }
}
