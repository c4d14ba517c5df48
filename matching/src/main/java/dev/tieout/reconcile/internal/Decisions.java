package dev.tieout.reconcile.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.HistoryEntry.Action;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.SubStatus;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What a person can decide about particular rows. */
final class Decisions {
    private Decisions() {}

    static ReconciliationState match(ReconciliationState state, SubStatus kind, long[] ids, String remark) {
        if (ids.length < 2) {
            throw refusal("A match needs two rows or more.");
        }
        int[] rows = distinctRows(state, ids);
        for (int row : rows) {
            if (state.states().matchId(row) != 0) {
                throw refusal("Row " + state.ids().id(row) + " is already Matched, under Match Id "
                        + state.states().matchId(row) + ". Undo that match first.");
            }
        }
        int matchId = Math.addExact(state.states().lastMatchId(), 1);
        return decide(
                state,
                Action.MATCH,
                rows,
                Status.MATCHED,
                kind,
                matchId,
                "Matched " + describe(state, rows) + "." + remark);
    }

    static ReconciliationState undo(ReconciliationState state, long matchId) {
        int[] rows =
                state.rowsOfMatch(matchId).stream().mapToInt(state.ids()::row).toArray();
        if (rows.length == 0) {
            throw refusal("There is no match with Match Id " + matchId + ".");
        }
        return decide(
                state,
                Action.UNDO,
                rows,
                Status.OPEN,
                SubStatus.NOT_STARTED,
                (int) matchId,
                "Undid the match of " + describe(state, rows) + ".");
    }

    static ReconciliationState mark(
            ReconciliationState state, Status status, @Nullable SubStatus subStatus, long[] ids) {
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
                "Set " + describe(state, rows) + " to " + Mark.describe(status, subStatus) + ".");
    }

    static int openRow(ReconciliationState state, long id) {
        int row = state.ids().row(id);
        Status status = state.states().mark(row).status();
        if (status != Status.OPEN) {
            throw refusal("Row " + id + " is " + status.label() + ", not Open.");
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
            String detail) {
        Mark mark = new Mark(
                status,
                subStatus,
                Mark.Origin.PERSON,
                state.session().who(),
                state.log().size() + 1);
        List<Long> ids = state.ids().ids(rows);
        HistoryEntry draft = state.entry(action, "", ids, mark, matchId, detail);
        ReconciliationState decided = carryOut(
                state,
                draft,
                reopened ->
                        reopened.isEmpty() ? draft : state.entry(action, "", ids, mark, matchId, detail + reopened));
        return decided.logging(requireNonNull(decided.decisions().get(rows[0])).entry());
    }

    /** Changes the rows as an entry says. The function completes the entry with a sentence on what else was reopened. */
    static ReconciliationState carryOut(
            ReconciliationState state, HistoryEntry draft, Function<String, HistoryEntry> completion) {
        int[] rows = draft.rowIds().stream().mapToInt(state.ids()::row).toArray();
        Edits edits = new Edits(state);
        edits.set(rows, draft);
        RowStates states = edits.finish();
        HistoryEntry entry = completion.apply(edits.describeReopened(state.ids()));
        IntMap<Decision> decisions = state.decisions();
        Map<Integer, IntFunction<List<Long>>> partings = new HashMap<>();
        for (int row : rows) {
            int left = state.states().matchId(row);
            Decision earlier = decisions.get(row);
            List<Long> rejected = earlier == null ? List.of() : earlier.rejected();
            // Undoing a manual match does not forget the engine's match that was undone to make way for it.
            if (left != 0 && (rejected.isEmpty() || state.states().mark(row).origin() != Mark.Origin.PERSON)) {
                rejected = partings.computeIfAbsent(left, id -> parting(state, states, id))
                        .apply(row);
            }
            decisions = decisions.with(row, new Decision(entry, rejected, false));
        }
        return state.with(states, decisions);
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

    private static int[] distinctRows(ReconciliationState state, long[] ids) {
        Set<Long> seen = new HashSet<>();
        for (long id : ids) {
            if (!seen.add(id)) {
                throw refusal("Row " + id + " is named twice.");
            }
        }
        return Arrays.stream(ids).mapToInt(state.ids()::row).toArray();
    }

    private static String describe(ReconciliationState state, int[] rows) {
        return IdList.describe("row", state.ids().ids(rows));
    }

    static TieoutException refusal(String why) {
        return new TieoutException(Code.ACTION_REFUSED, why);
    }
}
