package dev.tieout.reconcile.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.rows.Rows;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns statuses and decisions into the plain data of a {@link Snapshot}, and back. */
final class StoredStatuses {
    private StoredStatuses() {}

    static Snapshot.Statuses of(ReconciliationState state) {
        Map<List<Integer>, IntList> idsOfAlike = new LinkedHashMap<>();
        // The rows of one match share their list, and comparing the lists themselves would take quadratic time.
        IdentityHashMap<List<Long>, Integer> lists = new IdentityHashMap<>();
        state.decisions().forEach((id, decision) -> {
            int list = decision.rejected().isEmpty()
                    ? -1
                    : lists.computeIfAbsent(decision.rejected(), unused -> lists.size());
            idsOfAlike
                    .computeIfAbsent(
                            List.of(decision.entry().number(), decision.lapsedAt(), list), key -> new IntList())
                    .add(id);
        });
        List<Snapshot.Decided> decided = idsOfAlike.values().stream()
                .map(ids -> {
                    Decision decision = requireNonNull(state.decisions().get(ids.get(0)));
                    return new Snapshot.Decided(
                            decision.entry().number(),
                            decision.lapsedAt(),
                            decision.rejected(),
                            Rows.asIds(ids.toArray()));
                })
                .toList();
        StateArrays flat = state.states().flat();
        return new Snapshot.Statuses(
                state.states().lastMatchId(),
                flat.matchIds(),
                flat.copyOfMarkIndexes(),
                flat.marks().stream()
                        .map(mark -> new Snapshot.StatusGiven(
                                mark.status(), mark.subStatus(), mark.origin(), mark.name(), mark.entry(), mark.rule()))
                        .toList(),
                decided,
                state.rules());
    }

    static RowStates states(Snapshot.Statuses stored, int leftCount, Job job) {
        List<Mark> marks = stored.given().stream()
                .map(given -> new Mark(
                        given.status(), given.subStatus(), given.origin(), given.name(), given.entry(), given.rule()))
                .toList();
        return new RowStates(
                new StateArrays(stored.matchIds(), stored.givenOfRow(), marks), leftCount, stored.lastMatchId(), job);
    }

    static IntMap<Decision> decisions(Snapshot.Statuses stored, List<Snapshot.Logged> entries) {
        IntMap<Decision> decisions = IntMap.empty();
        for (Snapshot.Decided alike : stored.decided()) {
            Decision decision =
                    new Decision(entries.get(alike.entry() - 1).entry(), alike.rejected(), alike.lapsedAt());
            for (int id : Rows.ofIds(alike.ids())) {
                decisions = decisions.with(id, decision);
            }
        }
        return decisions;
    }
}
