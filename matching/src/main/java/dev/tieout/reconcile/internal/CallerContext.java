package dev.tieout.reconcile.internal;

import dev.tieout.reconcile.RefreshReport;
import dev.tieout.reconcile.RuleOutcome;
import dev.tieout.table.RunOptions;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a reconciliation carries along from call to call, and a store does not keep. */
public record CallerContext(
        String who,
        String note,
        RunOptions options,
        List<RuleOutcome> ruleOutcomes,
        @Nullable RefreshReport refreshReport) {
    public static CallerContext of(RunOptions options) {
        return new CallerContext("", "", options, List.of(), null);
    }

    CallerContext by(String newWho, String newNote) {
        return new CallerContext(newWho, newNote, options, ruleOutcomes, refreshReport);
    }

    CallerContext using(RunOptions newOptions) {
        return new CallerContext(who, note, newOptions, ruleOutcomes, refreshReport);
    }

    CallerContext reporting(List<RuleOutcome> outcomes, @Nullable RefreshReport report) {
        return new CallerContext(who, note, options, List.copyOf(outcomes), report);
    }

    LocalDate today() {
        return LocalDate.now(options.clock());
    }
}
