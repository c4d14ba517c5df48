package dev.tieout.reconcile.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.match.MatchSpec;
import dev.tieout.reconcile.HistoryEntry.Action;
import dev.tieout.reconcile.Refresh;
import dev.tieout.reconcile.RefreshReport;
import dev.tieout.reconcile.RefreshReport.Cause;
import dev.tieout.reconcile.RefreshReport.Lapse;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.Status;
import dev.tieout.source.Source;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.rows.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Takes new rows, matches again, applies rules, and carries people's decisions over. */
public final class Refresher {
    /** A {@link Refresh} as data. Its inputs are made from the spec of the reconciliation that is refreshed. */
    public record Plan(
            BiFunction<MatchSpec, Job, Inputs> inputs,
            List<String> leftTracking,
            List<String> rightTracking,
            List<Rule> rules,
            @Nullable Source ruleSource) {}

    /** For each old and each new row: where it went, its ID, its first day, and its status twice. */
    private static final long BYTES_PER_ROW = 16;

    private final ReconciliationState before;
    private final RowMapping mapping;
    private final ReconciliationState now;
    private final BitSet matchesWithNewRows = new BitSet();
    private final IdentityHashMap<List<Long>, Integer> matchOfRejected = new IdentityHashMap<>();
    private final List<Lapse> lapses = new ArrayList<>();

    /** The old rows of manual matches that a later decision broke. */
    private int[] reopened = new int[0];

    private IntMap<Decision> decisions = IntMap.empty();

    /** Sorts the decisions into those that stand and those that lapse, given the matches that the rows have now. */
    private Refresher(ReconciliationState before, RowMapping mapping, ReconciliationState now) {
        this.before = before;
        this.mapping = mapping;
        this.now = now;
        for (int row = 0; row < mapping.oldOfNew.length; row++) {
            if (mapping.oldOfNew[row] < 0 || mapping.changed.get(mapping.oldOfNew[row])) {
                matchesWithNewRows.set(now.states().matchId(row));
            }
        }
        carryDecisions();
    }

    public static ReconciliationState refresh(ReconciliationState before, Plan plan) {
        return before.guard(() -> run(before, plan));
    }

    private static ReconciliationState run(ReconciliationState before, Plan plan) {
        Job job = before.startJob();
        Inputs inputs = plan.inputs.apply(before.details().spec(), job);
        Heap.hold(inputs.left(), inputs.right());
        RowMapping mapping = Heap.guard(() -> new RowMapping(before.inputs(), inputs, plan, job));
        Heap.reserve(BYTES_PER_ROW * (mapping.oldOfNew.length + (long) mapping.newOfOld.length));
        ReconciliationState matched = ReconciliationState.match(inputs, job);
        ReconciliationState state = new ReconciliationState(
                inputs,
                mapping.ids(before.ids(), before.session().today()),
                matched.exhaustedKeys(),
                mapping.renumber(before.states(), matched.states(), inputs.leftCount(), job),
                IntMap.empty(),
                before.log(),
                before.session());
        RefreshReport rows = new RefreshReport(
                state.ids().ids(Rows.where(inputs.rowCount(), row -> mapping.oldOfNew[row] < 0)),
                before.ids().ids(Rows.of(mapping.changed)),
                before.ids().ids(Rows.where(mapping.newOfOld.length, row -> mapping.newOfOld[row] < 0)),
                List.copyOf(mapping.repeatedKeys),
                List.of());
        state = state.logging(state.entry(Action.REFRESH, "", List.of(), null, 0, rows.toString()));
        state = RuleRunner.run(state, plan.rules, plan.ruleSource, job);

        Refresher refresher = new Refresher(before, mapping, state);
        state = refresher.withoutRejectedMatches();
        if (refresher.lapses.stream().anyMatch(lapse -> lapse.cause() == Cause.NOW_MATCHED)) {
            // A new match that another decision breaks up again beats nothing.
            refresher = new Refresher(before, mapping, refresher.restoreIn(state));
        }
        for (Lapse lapse : refresher.lapses) {
            state = state.logging(state.entry(Action.LAPSE, "", lapse.rowIds(), null, 0, lapse.toString()));
        }
        RefreshReport report = new RefreshReport(
                rows.added(), rows.changed(), rows.removed(), rows.repeatedKeys(), List.copyOf(refresher.lapses));
        return refresher.restoreIn(state).with(state.session().reporting(state.ruleOutcomes(), report));
    }

    /** Takes out of a rejected match the rows whose decision puts nothing back, being a manual match that was broken. */
    private ReconciliationState withoutRejectedMatches() {
        Edits edits = new Edits(now);
        edits.set(
                Arrays.stream(reopened)
                        .filter(oldRow ->
                                isRejected(decisionOf(oldRow), now.states().matchId(mapping.newOfOld[oldRow])))
                        .map(oldRow -> mapping.newOfOld[oldRow])
                        .toArray(),
                0,
                Mark.OPEN);
        return now.with(edits.finish(), now.decisions());
    }

    private ReconciliationState restoreIn(ReconciliationState state) {
        return Restoration.restore(state.with(state.states(), decisions));
    }

    private void carryDecisions() {
        boolean[] undecided = new boolean[mapping.newOfOld.length];
        // Every row keeps its note. The decisions that still stand are then brought back to life.
        before.decisions().forEach((row, decision) -> {
            carry(row, new Decision(decision.entry(), List.of(), true));
            undecided[row] = !decision.lapsed() && mapping.newOfOld[row] >= 0;
        });
        for (Restoration.Standing standing : Restoration.standing(before)) {
            Map<Cause, IntList> lost = new EnumMap<>(Cause.class);
            IntList kept = new IntList();
            Cause ofWholeMatch = standing.entry().action() != Action.MATCH
                    ? null
                    : Arrays.stream(standing.rows())
                            .mapToObj(this::causeOfLapse)
                            .filter(Objects::nonNull)
                            .findFirst()
                            .orElse(null);
            for (int row : standing.rows()) {
                undecided[row] = false;
                Cause cause = ofWholeMatch != null ? ofWholeMatch : causeOfLapse(row);
                (cause == null ? kept : lost.computeIfAbsent(cause, unused -> new IntList())).add(row);
            }
            Arrays.stream(kept.toArray()).forEach(row -> carry(row, decisionOf(row)));
            lost.forEach((cause, rows) ->
                    lapses.add(new Lapse(standing.entry(), before.ids().ids(rows.toArray()), cause)));
        }
        reopened = Rows.where(undecided.length, row -> undecided[row]);
        Arrays.stream(reopened).forEach(row -> carry(row, decisionOf(row)));
    }

    private void carry(int oldRow, Decision decision) {
        if (mapping.newOfOld[oldRow] >= 0) {
            decisions = decisions.with(mapping.newOfOld[oldRow], decision);
        }
    }

    private Decision decisionOf(int oldRow) {
        return requireNonNull(before.decisions().get(oldRow));
    }

    private @Nullable Cause causeOfLapse(int oldRow) {
        Decision decision = decisionOf(oldRow);
        int row = mapping.newOfOld[oldRow];
        boolean leftOpen = decision.mark().status() == Status.OPEN;
        if (mapping.fewerCopies.get(oldRow) && !leftOpen) {
            return Cause.FEWER_COPIES;
        }
        if (row < 0) {
            return Cause.ROW_GONE;
        }
        if (!leftOpen) {
            return mapping.changed.get(oldRow) ? Cause.ROW_CHANGED : null;
        }
        int matchId = now.states().matchId(row);
        return matchId == 0 || isRejected(decision, matchId) ? null : Cause.NOW_MATCHED;
    }

    /** Tells whether a match has no new or changed row, and puts together the rows that the person parted. */
    private boolean isRejected(Decision decision, int matchId) {
        return matchId != 0
                && !matchesWithNewRows.get(matchId)
                && matchOfRejected.computeIfAbsent(decision.rejected(), this::commonMatch) == matchId;
    }

    /** Returns the Match Id that all these rows have, or 0. */
    private int commonMatch(List<Long> ids) {
        int[] matchIds = ids.stream()
                .mapToInt(now.ids()::find)
                .map(row -> row < 0 ? 0 : now.states().matchId(row))
                .distinct()
                .toArray();
        return matchIds.length == 1 ? matchIds[0] : 0;
    }
}
