package dev.tieout.reconcile.internal;

import dev.tieout.reconcile.Status;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The automatic matches that broke when a remainder went. No refresh can make them again, since only a restored decision brings it back. */
final class RemainderMatches {
    record Match(int id, int[] rows, Mark mark) {}

    private RemainderMatches() {}

    /**
     * Returns those that the passes, run over all Open rows, make again.
     *
     * @param unsplit the IDs from before the remainders came back
     */
    static List<Match> dueAgain(ReconciliationState state, RowIds unsplit) {
        BitSet back = new BitSet();
        state.log().remainders().stream()
                .filter(remainder -> unsplit.find(remainder.id()) < 0)
                .forEach(remainder -> back.set(state.ids().row(remainder.id())));
        if (back.isEmpty()) {
            return List.of();
        }
        int lastMatchId = state.states().lastMatchId();
        FormerMatches former = new FormerMatches(state.inputs().rowCount());
        Set<Integer> matchIds = new TreeSet<>();
        state.log()
                .refreshes()
                .flatMap(entry -> entry.effects().refreshReport().orElseThrow().brokenMatches().stream())
                .filter(match ->
                        match.rowIds().stream().mapToInt(state.ids()::find).anyMatch(row -> row >= 0 && back.get(row)))
                .filter(match -> state.rowsOfMatch(match.matchId()).isEmpty())
                .forEach(match -> {
                    former.add(match, state.ids(), lastMatchId);
                    matchIds.add((int) match.matchId());
                });
        if (matchIds.isEmpty()) {
            return List.of();
        }
        RowStates tried = runPasses(state, new MatchLimits(new BitSet(), back, former));
        return matchIds.stream()
                .filter(id -> tried.rowsOf(id).length > 0)
                .map(id -> new Match(id, tried.rowsOf(id), tried.mark(tried.rowsOf(id)[0])))
                .toList();
    }

    private static RowStates runPasses(ReconciliationState state, MatchLimits limits) {
        Job job = state.startJob();
        StateArrays now = state.states().flat();
        int[] markOfRow = Heap.ints(now.rowCount());
        int[] matchIds = Heap.ints(now.rowCount());
        Arrays.setAll(markOfRow, now::markIndex);
        Arrays.setAll(matchIds, now::matchId);
        RowStates copy = new RowStates(
                new StateArrays(matchIds, markOfRow, now.marks()),
                state.inputs().leftCount(),
                state.states().lastMatchId(),
                job);
        BitSet open = new BitSet();
        Arrays.stream(state.states().rowsWith(Status.OPEN)).forEach(open::set);
        return new OpenRowsMatching(state.with(copy, state.decisions()), markOfRow, limits, job)
                .run(open)
                .states();
    }
}
