package dev.tieout.reconcile.internal;

import dev.tieout.reconcile.RuleOutcome;
import dev.tieout.table.RunOptions;
import java.time.LocalDate;
import java.util.List;

/** What a reconciliation carries along from call to call, and a store does not keep. */
record CallerContext(String who, String note, RunOptions options, List<RuleOutcome> ruleOutcomes) {
    static CallerContext of(RunOptions options) {
        return new CallerContext("", "", options, List.of());
    }

    CallerContext by(String newWho, String newNote) {
        return new CallerContext(newWho, newNote, options, ruleOutcomes);
    }

    CallerContext using(RunOptions newOptions) {
        return new CallerContext(who, note, newOptions, ruleOutcomes);
    }

    CallerContext reporting(List<RuleOutcome> outcomes) {
        return new CallerContext(who, note, options, List.copyOf(outcomes));
    }

    LocalDate today() {
        return LocalDate.now(options.clock());
    }
}
