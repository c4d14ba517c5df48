package dev.tieout.reconcile.internal;

import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.Status;
import dev.tieout.table.internal.rows.IntList;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;

/** Changes to a few rows, and the clean-up of the matches that they leave. */
final class Edits {

    private final Set<Integer> damagedMatches = new TreeSet<>();
    private final IntList reopened = new IntList();
    private RowStates states;

    Edits(ReconciliationState state) {

        this.states = state.states();
    }

    /** Gives the rows what a person's decision gives them. */
    void set(int[] rows, HistoryEntry decision) {
        Mark mark = Decision.markOf(decision);
        int matchId = mark.status() == Status.MATCHED ? (int) decision.matchId().orElseThrow() : 0;
        set(rows, matchId, mark);
    }

    void set(int[] rows, int matchId, Mark mark) {
        Arrays.stream(rows).map(states::matchId).filter(id -> id != 0).forEach(damagedMatches::add);
        states = states.with(rows, matchId, mark);
    }

    /** Reopens what is left of the matches that cannot stand any more, and returns the result. */
    RowStates finish() {
        for (int matchId : damagedMatches) {
            if (!states.outlivesLoss(matchId)) {
                int[] rest = states.rowsOf(matchId);
                states = states.with(rest, 0, Mark.OPEN);
                Arrays.stream(rest).forEach(reopened::add);
            }
        }
        return states;
    }

    /** Returns a sentence, with a leading space, about the rows that {@link #finish} reopened; or "". */
    String describeReopened(RowIds ids) {
        return reopened.size() == 0
                ? ""
                : " That reopened " + IdList.describe("row", ids.ids(reopened.toArray())) + ".";
    }
}
