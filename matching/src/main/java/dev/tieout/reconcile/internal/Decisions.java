package dev.tieout.reconcile.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.reconcile.Effects;
import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.HistoryEntry.Action;
import dev.tieout.reconcile.Remainder;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.SubStatus;
import dev.tieout.reconcile.internal.Snapshot.Origin;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.text.Wording;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a person can decide about particular rows. */
final class Decisions {
    private Decisions() {}

    static ReconciliationState match(ReconciliationState state, SubStatus kind, long[] ids, String remark) {
        return match(state, kind, unmatchedRows(state, ids), remark, List.of());
    }

    static ReconciliationState matchPartly(ReconciliationState state, SubStatus kind, long[] ids, String remark) {
        int[] rows = unmatchedRows(state, ids);
        Remainder left = Remainders.leftBy(state, state.ids().ids(rows))
                .orElseThrow(() -> refusal("Nothing would be left of " + describe(state, rows)
                        + ". A part payment is smaller than the row that it pays, and has its sign and currency."));
        return match(
                state,
                kind,
                rows,
                " That left " + left.amount().toPlainString() + " of row " + left.parentId() + " Open." + remark,
                List.of(left));
    }

    private static int[] unmatchedRows(ReconciliationState state, long[] ids) {
        Review.requireAsSeen(state, ids, 0);
        if (ids.length < 2) {
            throw refusal("A match needs two rows or more.");
        }
        int[] rows = distinctRows(state, ids);
        for (int row : rows) {
            if (state.states().matchId(row) != 0) {
                throw refusal("Row " + state.ids().id(row) + state.inputs().fileOf(row)
                        + " is already Matched, under Match Id "
                        + state.states().matchId(row) + ". Undo that match first.");
            }
        }
        return rows;
    }

    private static ReconciliationState match(
            ReconciliationState state, SubStatus kind, int[] rows, String remark, List<Remainder> left) {
        int matchId = Math.addExact(state.states().lastMatchId(), 1);
        return decide(
                state,
                Action.MATCH,
                rows,
                Status.MATCHED,
                kind,
                matchId,
                "Matched " + describe(state, rows) + "." + remark,
                left);
    }

    static ReconciliationState undo(ReconciliationState state, long matchId) {
        int[] rows =
                idsOfMatch(state, matchId).stream().mapToInt(state.ids()::row).toArray();
        return decide(
                state,
                Action.UNDO,
                rows,
                Status.OPEN,
                SubStatus.NOT_STARTED,
                (int) matchId,
                "Undid the match of " + describe(state, rows) + ".",
                List.of());
    }

    static ReconciliationState mark(
            ReconciliationState state, Status status, @Nullable SubStatus subStatus, long[] ids) {
        Review.requireAsSeen(state, ids, 0);
        if (status == Status.MATCHED) {
            throw refusal("Rows cannot be marked Matched, because a match needs its other rows. Use matchManually.");
        }
        if (ids.length == 0) {
            throw refusal("Name at least one row to mark.");
        }
        int[] rows = distinctRows(state, ids);
        return decide(
                state,
                Action.MARK,
                rows,
                status,
                subStatus,
                0,
                "Set " + describe(state, rows) + " to " + Mark.describe(status, subStatus) + ".",
                List.of());
    }

    static List<Long> idsOfMatch(ReconciliationState state, long matchId) {
        Review.requireAsSeen(state, new long[0], matchId);
        List<Long> ids = state.rowsOfMatch(matchId);
        if (ids.isEmpty()) {
            throw refusal("There is no match with Match Id " + matchId + ".");
        }
        return ids;
    }

    /** Moves a person's match, with any adjustment, to a new Match Id. It does nothing if there is no such match any more. */
    static ReconciliationState renumber(ReconciliationState state, int matchId, int newId) {
        List<Long> ids = state.rowsOfMatch(matchId);
        if (ids.isEmpty()) {
            return state;
        }
        HistoryEntry made = requireNonNull(state.decisions().get(Math.toIntExact(ids.get(0))))
                .entry();
        String why = " It was Match Id " + matchId + ", which two people had given at once.";
        ReconciliationState moved = repeat(
                state,
                made,
                newId,
                why,
                Effects.onMatches(List.of(), List.of((long) matchId), List.of())
                        .withRemainders(made.effects().remainders(), List.of()));
        HistoryEntry adjusted = state.log().adjustmentOf(matchId);
        return adjusted == null ? moved : repeat(moved, adjusted, newId, why, adjusted.effects());
    }

    /** Moves a remainder to a new ID, unless anything has happened to it or its parent since the part payment. */
    static Optional<ReconciliationState> renumber(ReconciliationState state, Remainder old) {
        Decision ofParent = state.decisions().get(Math.toIntExact(old.parentId()));
        if (ofParent == null
                || !ofParent.entry().effects().remainders().contains(old)
                || state.states().matchId(state.ids().row(old.parentId()))
                        != ofParent.entry().matchId().orElseThrow()
                || state.history().stream().anyMatch(entry -> entry.rowIds().contains(old.id()))) {
            return Optional.empty();
        }
        Remainder moved =
                new Remainder(Math.addExact(state.ids().lastId(), 1), old.parentId(), old.column(), old.amount());
        return Optional.of(repeat(
                state,
                ofParent.entry(),
                (int) ofParent.entry().matchId().orElseThrow(),
                " The remainder is row " + moved.id() + ". It was row " + old.id()
                        + ", which two people had given at once.",
                Effects.NONE.withRemainders(List.of(moved), List.of(old))));
    }

    private static ReconciliationState repeat(
            ReconciliationState state, HistoryEntry entry, int matchId, String remark, Effects effects) {
        return state.replay(
                new HistoryEntry(
                        state.log().size() + 1,
                        entry.at(),
                        entry.who(),
                        entry.action(),
                        "",
                        entry.aimedAt(),
                        entry.status(),
                        entry.subStatus(),
                        OptionalLong.of(matchId),
                        "",
                        entry.detail() + remark,
                        effects),
                state.log().upTo(entry.number()).token() + Snapshot.REPEATED);
    }

    static int openRow(ReconciliationState state, long id) {
        int row = state.ids().row(id);
        Status status = state.states().mark(row).status();
        if (status != Status.OPEN) {
            throw refusal("Row " + id + state.inputs().fileOf(row) + " is " + status.label() + ", not Open.");
        }
        return row;
    }

    private static ReconciliationState decide(
            ReconciliationState state,
            Action action,
            int[] rows,
            Status status,
            @Nullable SubStatus subStatus,
            int matchId,
            String detail,
            List<Remainder> left) {
        Mark mark = new Mark(status, subStatus, Origin.PERSON, "", 0, null);
        List<Long> ids = state.ids().ids(rows);
        StatusEdits edits = edits(state, state.entry(action, "", ids, mark, matchId, detail, Effects.NONE));
        RowStates states = edits.finish();
        List<Remainder> rejoined = Remainders.rejoining(
                state.log().remainders(),
                id -> states.mark(state.ids().row(id)).status() == Status.OPEN,
                action == Action.UNDO ? ids : edits.reopened());
        String rejoining = rejoined.stream()
                .map(remainder -> " Row " + remainder.id() + " is part of row " + remainder.parentId() + " again.")
                .collect(Collectors.joining());
        HistoryEntry entry = state.entry(
                action,
                "",
                ids,
                mark,
                matchId,
                detail + edits.describeReopened() + rejoining,
                edits.effects().withRemainders(left, rejoined));
        return record(state, states, entry).logging(entry);
    }

    /** Changes the rows as a decision's entry says. */
    static ReconciliationState replay(ReconciliationState state, HistoryEntry entry) {
        return record(state, edits(state, entry).finish(), entry);
    }

    private static StatusEdits edits(ReconciliationState state, HistoryEntry decision) {
        StatusEdits edits = new StatusEdits(state);
        edits.set(decision.aimedAt().stream().mapToInt(state.ids()::row).toArray(), decision);
        return edits;
    }

    private static ReconciliationState record(ReconciliationState state, RowStates states, HistoryEntry entry) {
        IntMap<Decision> decisions = state.decisions();
        Map<Integer, IntFunction<List<Long>>> partings = new HashMap<>();
        for (int id : Rows.ofIds(entry.aimedAt())) {
            int row = state.ids().row(id);
            int left = state.states().matchId(row);
            Decision earlier = decisions.get(id);
            List<Long> rejected = earlier == null ? List.of() : earlier.rejected();
            // Undoing a manual match does not forget the engine's match that was undone to make way for it.
            if (left != 0
                    && entry.action() != Action.MATCH
                    && (rejected.isEmpty() || state.states().mark(row).origin() != Origin.PERSON)) {
                rejected = partings.computeIfAbsent(left, matchId -> parting(state, states, matchId))
                        .apply(row);
            }
            decisions = decisions.with(id, new Decision(entry, rejected, 0));
        }
        return Remainders.apply(state.with(states, decisions), entry.effects());
    }

    /** Returns what gives {@link Decision#rejected()} for each row that leaves this match. */
    private static IntFunction<List<Long>> parting(ReconciliationState before, RowStates after, int matchId) {
        if (after.outlivesLoss(matchId)) {
            int[] staying = {after.rowOfGroup(matchId, 0), after.rowOfGroup(matchId, 1)};
            return row ->
                    before.ids().ids(new int[] {row, staying[1 - before.inputs().sideOf(row)]});
        }
        List<Long> whole = before.rowsOfMatch(matchId);
        return row -> whole;
    }

    static int[] distinctRows(ReconciliationState state, long[] ids) {
        Set<Long> seen = new HashSet<>();
        for (long id : ids) {
            if (!seen.add(id)) {
                throw refusal("Row " + id + " is named twice.");
            }
        }
        return Arrays.stream(ids).mapToInt(state.ids()::row).toArray();
    }

    private static String describe(ReconciliationState state, int[] rows) {
        return Wording.some("row", state.ids().ids(rows));
    }

    static TieoutException refusal(String why) {
        return new TieoutException(Code.ACTION_REFUSED, why);
    }
}
