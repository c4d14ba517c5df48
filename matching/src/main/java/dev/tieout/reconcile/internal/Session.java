package dev.tieout.reconcile.internal;

import dev.tieout.reconcile.RefreshReport;
import dev.tieout.reconcile.RuleOutcome;
import dev.tieout.table.RunOptions;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a reconciliation carries along from call to call, and a store does not keep. */
public record Session(
        String who,
        String note,
        RunOptions options,
        List<RuleOutcome> ruleOutcomes,
        @Nullable RefreshReport refreshReport) {
    public static Session of(RunOptions options) {
        return new Session("", "", options, List.of(), null);
    }

    Session by(String newWho, String newNote) {
        return new Session(newWho, newNote, options, ruleOutcomes, refreshReport);
    }

    Session using(RunOptions newOptions) {
        return new Session(who, note, newOptions, ruleOutcomes, refreshReport);
    }

    Session reporting(List<RuleOutcome> outcomes, @Nullable RefreshReport report) {
        return new Session(who, note, options, List.copyOf(outcomes), report);
    }

    LocalDate today() {
        return LocalDate.now(options.clock());
    }
}
