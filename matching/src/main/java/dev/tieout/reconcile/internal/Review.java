package dev.tieout.reconcile.internal;

import dev.tieout.reconcile.Effects;
import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.HistoryEntry.Action;
import dev.tieout.reconcile.RowStatus;
import dev.tieout.reconcile.RowStory;
import dev.tieout.reconcile.Suggestion;
import dev.tieout.table.Row;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.text.Wording;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What people do around rows without deciding them, and what a screen asks about one row. */
final class Review {
    private Review() {}

    static ReconciliationState comment(ReconciliationState state, long[] ids) {
        if (state.caller().note().isBlank()) {
            throw Decisions.refusal("A comment needs its text: by(who, note).comment(id).");
        }
        return log(state, Action.COMMENT, ids, rows -> "Commented on " + rows + ".", Effects.NONE);
    }

    static ReconciliationState assign(ReconciliationState state, String assignee, long[] ids) {
        return log(
                state,
                Action.ASSIGN,
                ids,
                rows -> "Assigned " + rows + " to " + (assignee.isEmpty() ? "nobody" : assignee) + ".",
                Effects.assigning(assignee));
    }

    static ReconciliationState reject(ReconciliationState state, Suggestion suggestion) {
        return log(
                state,
                Action.REJECT,
                Rows.ofIds(idsOf(suggestion)),
                rows -> "Rejected the suggestion of " + rows + ".",
                Effects.NONE);
    }

    static List<Long> idsOf(Suggestion suggestion) {
        return Lists.plus(List.of(suggestion.source1Id(), suggestion.source2Id()), suggestion.moreIds());
    }

    private static ReconciliationState log(
            ReconciliationState state, Action action, int[] ids, UnaryOperator<String> detail, Effects effects) {
        return log(state, action, Arrays.stream(ids).asLongStream().toArray(), detail, effects);
    }

    private static ReconciliationState log(
            ReconciliationState state, Action action, long[] ids, UnaryOperator<String> detail, Effects effects) {
        if (ids.length == 0) {
            throw Decisions.refusal("Name at least one row.");
        }
        List<Long> rowIds = state.ids().ids(Decisions.distinctRows(state, ids));
        return state.logging(
                state.entry(action, "", rowIds, null, 0, detail.apply(Wording.some("row", rowIds)), effects));
    }

    static Row cells(ReconciliationState state, long id) {
        int row = state.ids().row(id);
        int side = state.inputs().sideOf(row);
        return state.inputs().side(side).row(row - state.inputs().start(side));
    }

    static RowStory story(ReconciliationState state, long id) {
        RowStatus status = state.row(id);

        return new RowStory(
                status,
                cells(state, id),
                state.rowsOfMatch(status.matchId().orElse(0)).stream()
                        .filter(other -> other != id)
                        .toList(),
                state.history().stream()
                        .filter(entry -> Arrays.stream(Rows.ofIds(entry.rowIds()))
                                        .anyMatch(named -> named == id)
                                || entry.effects().remainders().stream().anyMatch(remainder -> remainder.id() == id))
                        .toList(),
                state.log().assigneeOf((int) id));
    }

    /** Refuses a decision on rows, or on a match, that have changed since the version which the caller's screen showed. */
    static void requireAsSeen(ReconciliationState state, long[] ids, long matchId) {
        int seen = state.caller().seenVersion();
        if (seen == 0) {
            return;
        }
        Set<Long> wanted = Stream.concat(Arrays.stream(ids).boxed(), state.rowsOfMatch(matchId).stream())
                .collect(Collectors.toSet());
        for (HistoryEntry entry : state.log().entriesAfter(seen)) {
            Optional<Long> row =
                    entry.rowIds().stream().filter(wanted::contains).findFirst();
            boolean touchesMatch = entry.effects().brokenMatches().contains(matchId)
                    || entry.effects().reducedMatches().contains(matchId);
            if (!entry.action().isRemark() && (row.isPresent() || touchesMatch)) {
                throw new TieoutException(
                        Code.CONFLICT,
                        row.map(id -> "Row " + id).orElse("Match Id " + matchId) + " has changed since version " + seen
                                + " (" + entry + ") Look at it again.");
            }
        }
    }
}
