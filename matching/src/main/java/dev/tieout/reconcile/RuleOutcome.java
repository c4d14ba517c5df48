package dev.tieout.reconcile;

import dev.tieout.table.internal.text.Names;
import dev.tieout.table.internal.text.Wording;
import java.util.List;

/**
 * What one rule changed.
 *
 * @param rule the rule
 * @param rowIds the rows that it set
 * @param matchesMade the number of groups that it matched
 * @param displacedDecisions the decisions that it overrode, which {@link Reconciliation#restoreDecisions()} puts back
 * @param brokenMatches the Match Ids whose rows are no longer all in one match
 * @param unevenMatches the new Match Ids that have more rows of one source than of the other
 */
public record RuleOutcome(
        Rule rule,
        List<Long> rowIds,
        int matchesMade,
        List<HistoryEntry> displacedDecisions,
        List<Long> brokenMatches,
        List<Long> unevenMatches) {
    @Override
    public String toString() {
        return "Rule " + Names.quote(rule.name()) + " set " + Wording.count(rowIds.size(), "row") + " to "
                + rule.target()
                + (matchesMade == 0 ? "" : " in " + Wording.count(matchesMade, "group")) + "."
                + (unevenMatches.isEmpty() ? "" : " Uneven sides: " + Wording.some("Match Id", unevenMatches) + ".")
                + (brokenMatches.isEmpty() ? "" : " It broke " + Wording.some("Match Id", brokenMatches) + ".")
                + (displacedDecisions.isEmpty()
                        ? ""
                        : " It displaced "
                                + Wording.some(
                                        "decision",
                                        displacedDecisions.stream()
                                                .map(entry -> (long) entry.number())
                                                .toList())
                                + ".");
    }
}
