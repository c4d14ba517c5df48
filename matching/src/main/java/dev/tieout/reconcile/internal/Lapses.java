package dev.tieout.reconcile.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.reconcile.HistoryEntry.Action;
import dev.tieout.reconcile.RefreshReport.Cause;
import dev.tieout.reconcile.RefreshReport.Lapse;
import dev.tieout.reconcile.Status;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.rows.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The decisions that one refresh ends. */
final class Lapses {
    private final ReconciliationState before;
    private final RowMapping mapping;
    private final List<Lapse> lapses = new ArrayList<>();
    private IntMap<Decision> decisions;

    /** Ends those whose rows are gone or have changed. */
    Lapses(ReconciliationState before, RowMapping mapping) {
        this.before = before;
        this.mapping = mapping;
        this.decisions = before.decisions();
        if (!mapping.removed.isEmpty() || !mapping.changedForDecisions.isEmpty()) {
            end(this::causeInRows);
        }
    }

    private @Nullable Cause causeInRows(Decision decision, int id) {
        int row = mapping.ids.find(id);
        boolean leftOpen = decision.mark().status() == Status.OPEN;
        if (!leftOpen && mapping.fewerCopies.get(before.ids().row(id))) {
            return Cause.FEWER_COPIES;
        }
        return row < 0 ? Cause.ROW_GONE : !leftOpen && mapping.changedForDecisions.get(row) ? Cause.ROW_CHANGED : null;
    }

    /** Ends those that kept a row Open which has a match now. */
    void endOvertaken(RowStates now) {
        end((decision, id) -> decision.mark().status() == Status.OPEN
                        && before.states().mark(before.ids().row(id)).equals(decision.mark())
                        && !now.mark(mapping.ids.row(id)).equals(decision.mark())
                ? Cause.NOW_MATCHED
                : null);
    }

    private interface CauseOfLapse {
        @Nullable
        Cause of(Decision decision, int id);
    }

    private void end(CauseOfLapse causes) {
        for (Restoration.Standing standing : Restoration.standing(decisions)) {
            // The rest of a manual match that a later decision broke stands for nothing, and may be gone.
            if (standing.decision().hasLapsed()
                    || Arrays.stream(standing.ids()).anyMatch(id -> before.ids().find(id) < 0)) {
                continue;
            }
            Map<Cause, IntList> lost = new EnumMap<>(Cause.class);
            for (int id : standing.ids()) {
                Cause cause = causes.of(standing.decision(), id);
                if (cause != null && standing.entry().action() == Action.MATCH) {
                    Arrays.stream(standing.ids()).forEach(lost.computeIfAbsent(cause, unused -> new IntList())::add);
                    break;
                } else if (cause != null) {
                    lost.computeIfAbsent(cause, unused -> new IntList()).add(id);
                }
            }
            lost.forEach((cause, ids) -> add(new Lapse(standing.entry(), Rows.asIds(ids.toArray()), cause)));
        }
    }

    private void add(Lapse lapse) {
        lapses.add(lapse);
        for (int id : Rows.ofIds(lapse.rowIds())) {
            decisions = decisions.with(
                    id, requireNonNull(decisions.get(id)).lapsed(before.log().size() + 1));
        }
    }

    List<Lapse> list() {
        return List.copyOf(lapses);
    }

    IntMap<Decision> decisions() {
        return decisions;
    }
}
