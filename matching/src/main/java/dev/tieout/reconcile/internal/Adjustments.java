package dev.tieout.reconcile.internal;

import dev.tieout.match.ColumnPair;
import dev.tieout.match.ColumnRoles;
import dev.tieout.reconcile.Adjustment;
import dev.tieout.reconcile.Effects;
import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.HistoryEntry.Action;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.SubStatus;
import dev.tieout.reconcile.internal.Snapshot.Origin;
import dev.tieout.table.internal.rows.Rows;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A person's word on what the difference inside a match is. */
final class Adjustments {
    private Adjustments() {}

    static ReconciliationState adjust(ReconciliationState state, long matchId, Adjustment kind) {
        List<Long> ids = Decisions.idsOfMatch(state, matchId);
        Map<String, BigDecimal> differences = differencesOf(state, ids);
        if (differences.isEmpty()) {
            throw Decisions.refusal("The rows of Match Id " + matchId + " agree, so there is nothing to adjust.");
        }
        return state.logging(state.entry(
                Action.ADJUST,
                "",
                ids,
                null,
                (int) matchId,
                "Adjusted a difference of " + Differences.describe(differences) + " as: " + kind.label() + ".",
                new Effects(
                        List.of(),
                        List.of(),
                        List.of(),
                        Optional.of(kind),
                        differences,
                        Optional.empty(),
                        false,
                        "",
                        List.of(),
                        List.of())));
    }

    static ReconciliationState remove(ReconciliationState state, long matchId) {
        List<Long> ids = Decisions.idsOfMatch(state, matchId);
        HistoryEntry last = state.log().adjustmentOf((int) matchId);
        if (last == null || last.effects().adjustment().isEmpty()) {
            throw Decisions.refusal("Nobody has adjusted Match Id " + matchId + ".");
        }
        return state.logging(state.entry(
                Action.ADJUST,
                "",
                ids,
                null,
                (int) matchId,
                "Took back the adjustment of entry " + last.number() + ".",
                Effects.NONE));
    }

    /** Reads the match's own rows only, so that an adjustment costs the same at any size. */
    static Map<String, BigDecimal> differencesOf(ReconciliationState state, List<Long> ids) {
        ColumnRoles roles = state.roles();
        ColumnPair amount = roles.amount()
                .orElseThrow(
                        () -> Decisions.refusal(
                                "No column is known to be the amount, so there is no difference to adjust or to leave. Name it with MatchSpec.withAmount."));
        int[] rows = ids.stream().mapToInt(state.ids()::row).toArray();
        Inputs own = state.inputs()
                .take(rows, state.startJob())
                .with(state.details().spec().withRoles(roles));
        Mark mark = new Mark(Status.MATCHED, SubStatus.MANUAL, Origin.PERSON, "", 0, null);
        RowStates asOneMatch = new RowStates(
                new StateArrays(Rows.filled(rows.length, 1), Rows.filled(rows.length, 1), List.of(Mark.OPEN, mark)),
                own.leftCount(),
                1,
                state.startJob());
        return new Differences(
                        ReconciliationState.first(own, asOneMatch, List.of(), state.startJob()),
                        amount,
                        state.startJob())
                .of(1);
    }
}
