package dev.tieout.reconcile.internal;

import dev.tieout.reconcile.Effects;
import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.Status;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.text.Wording;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Changes to a few rows, and the clean-up of the matches that they leave. */
final class StatusEdits {
    private final ReconciliationState before;
    private final Set<Integer> damagedMatches = new TreeSet<>();
    private final IntList reopened = new IntList();
    private final IntList broken = new IntList();
    private final IntList reduced = new IntList();
    private RowStates states;

    StatusEdits(ReconciliationState state) {
        this.before = state;
        this.states = state.states();
    }

    /** Gives the rows what a person's decision gives them. */
    void set(int[] rows, HistoryEntry decision) {
        Mark mark = Decision.markOf(decision);
        int matchId = mark.status() == Status.MATCHED ? (int) decision.matchId().orElseThrow() : 0;
        Arrays.stream(rows)
                .map(states::matchId)
                .filter(id -> id != 0 && id != matchId)
                .forEach(damagedMatches::add);
        states = states.with(rows, matchId, mark);
    }

    /** Reopens what is left of the matches that cannot stand any more, and returns the result. */
    RowStates finish() {
        for (int matchId : damagedMatches) {
            states = states.notingLoss(matchId);
            if (states.outlivesLoss(matchId)) {
                reduced.add(matchId);
            } else {
                int[] rest = states.rowsOf(matchId);
                states = states.with(rest, 0, Mark.OPEN);
                Arrays.stream(rest).forEach(reopened::add);
                broken.add(matchId);
            }
        }
        damagedMatches.clear();
        return states;
    }

    Effects effects() {
        return Effects.onMatches(reopened(), Rows.asIds(broken.toArray()), Rows.asIds(reduced.toArray()));
    }

    /** Returns the IDs of the rows that {@link #finish} reopened. */
    List<Long> reopened() {
        return before.ids().ids(reopened.toArray());
    }

    /** Returns a sentence, with a leading space, about those rows; or "". */
    String describeReopened() {
        return reopened.size() == 0 ? "" : " That reopened " + Wording.some("row", reopened()) + ".";
    }
}
