package dev.tieout.reconcile.internal;

import dev.tieout.match.Condition;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Pass;
import dev.tieout.match.internal.Pairing;
import dev.tieout.match.internal.Pairing.Matches;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Runs a spec's passes over some Open rows of a refreshed reconciliation, and writes the matches into its arrays. */
final class OpenRowsMatching {
    private final ReconciliationState state;
    private final MatchLimits limits;
    private final Job job;
    private final int[] matchIds;
    private final int[] markOfRow;
    private final List<Mark> marks;
    private final BitSet matched = new BitSet();
    private int lastMatchId;
    private List<String> exhaustedKeys = List.of();

    /** Nobody else may hold the state's arrays yet, because they are written to. */
    OpenRowsMatching(ReconciliationState state, int[] markOfRow, MatchLimits limits, Job job) {
        this.state = state;
        this.limits = limits;
        this.job = job;
        this.matchIds = state.states().flat().matchIds();
        this.markOfRow = markOfRow;
        this.marks = new ArrayList<>(state.states().flat().marks());
        this.lastMatchId = state.states().lastMatchId();
    }

    ReconciliationState run(BitSet open) {
        MatchSpec spec = state.details().spec();
        BitSet refused = match(open, Rows.upTo(spec.passes().size()), true);
        // A row whose closest partner is barred may still have a new one. Only plain pairs can be sought among a part
        // of
        // the rows: sole candidates, sums, subsets and searches of a text depend on all of them.
        int[] pairing = Rows.where(
                spec.passes().size(),
                pass -> spec.passes().get(pass).mode() instanceof Pass.Mode.Pairs
                        && spec.passes().get(pass).conditions().stream().noneMatch(Condition::isInside));
        for (int side = 0; side < 2 && !refused.isEmpty() && pairing.length > 0; side++) {
            BitSet rows = new BitSet();
            for (int row : Rows.of(open)) {
                boolean wanted = state.inputs().sideOf(row) == side
                        ? refused.get(row)
                        : limits.stirred().get(row) && !refused.get(row);
                rows.set(row, wanted && !matched.get(row));
            }
            match(rows, pairing, false);
        }
        RowStates states = new RowStates(
                new StateArrays(matchIds, markOfRow, List.copyOf(marks)),
                state.inputs().leftCount(),
                lastMatchId,
                job);
        return state.with(states, state.decisions()).withExhaustedKeys(exhaustedKeys);
    }

    /** Returns the rows of the matches that may not be made. */
    private BitSet match(BitSet among, int[] passes, boolean isWhole) {
        MatchSpec spec = state.details().spec();
        int[] rows = Rows.of(among);
        Inputs inputs =
                rows.length == matchIds.length ? state.inputs() : state.inputs().take(rows, job);
        Matches found = Pairing.match(
                inputs.left(),
                inputs.right(),
                state.inputs()
                        .inference()
                        .toRun(Arrays.stream(passes)
                                .mapToObj(spec.passes()::get)
                                .toList()),
                job);
        exhaustedKeys = isWhole ? found.exhaustedKeys() : exhaustedKeys;
        int[] numbers = found.matchOfRow();
        RowGroups groups = RowGroups.of(Rows.shifted(numbers, 0, -1), rows.length, item -> rows[item]);
        BitSet beyondTolerance = new BitSet();
        for (int pass = 0; pass < passes.length; pass++) {
            if (spec.passes().get(passes[pass]).mode() instanceof Pass.Mode.Sums sums && sums.missingAsZero()) {
                beyondTolerance.or(failingAsWholeKeys(passes[pass], settledBy(pass, found, rows)));
            }
        }
        BitSet barred = groups.having(limits.objections(groups, state, true)::get);
        barred.or(groups.having(beyondTolerance::get));
        int[] idOfGroup = limits.former().idsOf(groups);
        int[] markOfPass = Arrays.stream(passes)
                .map(pass -> indexOf(Mark.ofPass(spec, pass)))
                .toArray();
        BitSet refused = new BitSet();
        for (int i = 0, item = 0; i < rows.length; i++) {
            if (numbers[i] == 0) {
                continue;
            }
            int group = groups.groupOfItem()[item++];
            if (barred.get(group)) {
                refused.set(rows[i]);
                continue;
            }
            if (idOfGroup[group] == 0) {
                lastMatchId = Math.addExact(lastMatchId, 1);
                idOfGroup[group] = lastMatchId;
            }
            int pass = 0;
            while (numbers[i] > found.lastMatchOfPass()[pass]) {
                pass++;
            }
            matchIds[rows[i]] = idOfGroup[group];
            markOfRow[rows[i]] = markOfPass[pass];
            matched.set(rows[i]);
        }
        for (int pass = 0; pass < passes.length; pass++) {
            for (int row : Rows.pick(rows, found.aloneOfPass().get(pass))) {
                // Whoever has reopened such a row wants to look at it.
                if (marks.get(markOfRow[row]).equals(Mark.OPEN) && !beyondTolerance.get(row)) {
                    markOfRow[row] = indexOf(Mark.ofRowAlone(spec, passes[pass]));
                }
            }
        }
        return refused;
    }

    private static BitSet settledBy(int pass, Matches found, int[] rows) {
        BitSet settled = new BitSet();
        int before = pass == 0 ? 0 : found.lastMatchOfPass()[pass - 1];
        for (int i = 0; i < rows.length; i++) {
            int match = found.matchOfRow()[i];
            settled.set(rows[i], match > before && match <= found.lastMatchOfPass()[pass]);
        }
        Arrays.stream(found.aloneOfPass().get(pass)).forEach(i -> settled.set(rows[i]));
        return settled;
    }

    /** Returns the rows whose key fails once the rows that the pass settled earlier count too. A key has its tolerance once. */
    private BitSet failingAsWholeKeys(int pass, BitSet settledNow) {
        MatchSpec spec = state.details().spec();
        List<Mark> own = List.of(Mark.ofPass(spec, pass), Mark.ofRowAlone(spec, pass));
        int[] rows =
                Rows.where(markOfRow.length, row -> settledNow.get(row) || own.contains(marks.get(markOfRow[row])));
        BitSet failing = new BitSet();
        if (!settledNow.isEmpty() && rows.length > settledNow.cardinality()) {
            Inputs inputs = state.inputs().take(rows, job);
            MatchSpec alone =
                    state.inputs().inference().toRun(List.of(spec.passes().get(pass)));
            failing.or(settledNow);
            failing.andNot(settledBy(0, Pairing.match(inputs.left(), inputs.right(), alone, job), rows));
        }
        return failing;
    }

    private int indexOf(Mark mark) {
        if (!marks.contains(mark)) {
            marks.add(mark);
        }
        return marks.indexOf(mark);
    }
}
