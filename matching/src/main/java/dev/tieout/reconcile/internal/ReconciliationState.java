package dev.tieout.reconcile.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.match.MatchSpec;
import dev.tieout.match.internal.Pairing;
import dev.tieout.match.internal.Pairing.Matches;
import dev.tieout.reconcile.Explanation;
import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.HistoryEntry.Action;
import dev.tieout.reconcile.Overview;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.RefreshReport;
import dev.tieout.reconcile.RowStatus;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.RuleOutcome;
import dev.tieout.reconcile.RunDetails;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.SubStatus;
import dev.tieout.reconcile.Suggester;
import dev.tieout.reconcile.Suggestion;
import dev.tieout.source.Source;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Require;
import dev.tieout.table.internal.text.Wording;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one implementation of {@link Reconciliation}. It holds the data, and hands each operation to the class for it.
 *
 * @param decisions by row
 */
public record ReconciliationState(
        Inputs inputs,
        RowIds ids,
        List<String> exhaustedKeys,
        RowStates states,
        IntMap<Decision> decisions,
        History log,
        CallerContext session)
        implements Reconciliation {
    public static ReconciliationState of(Reconciliation reconciliation) {
        if (reconciliation instanceof ReconciliationState state) {
            return state;
        }
        throw Require.invalid("A reconciliation must come from Tieout: use Reconciliation.of or Reconciliation.run.");
    }

    public static ReconciliationState match(Inputs inputs, Job job) {
        return match(inputs, job, "");
    }

    /** The remark ends the history's first entry. */
    public static ReconciliationState match(Inputs inputs, Job job, String remark) {
        MatchSpec spec = inputs.details().spec();
        Matches matches = Pairing.match(inputs.left(), inputs.right(), spec, job);
        int made = matches.lastMatchOfPass()[spec.passes().size() - 1];
        CallerContext session = CallerContext.of(job.options());
        ReconciliationState state = new ReconciliationState(
                inputs,
                new RowIds(
                        inputs.rowCount(),
                        Values.day(inputs.details().at(), job.options().clock().getZone())),
                matches.exhaustedKeys(),
                new RowStates(StateArrays.of(matches, spec), inputs.leftCount(), made, job),
                IntMap.empty(),
                History.EMPTY,
                session);
        return state.logging(state.entry(
                Action.RUN,
                "",
                List.of(),
                null,
                0,
                "Matched " + Wording.count(state.overview().reconciled()) + " of "
                        + Wording.count(inputs.rowCount(), "row") + "." + remark));
    }

    /** Returns the next entry, made now by the session's person. */
    HistoryEntry entry(Action action, String rule, List<Long> rowIds, @Nullable Mark mark, int matchId, String detail) {
        return new HistoryEntry(
                log.size() + 1,
                session.options().clock().instant(),
                session.who(),
                action,
                rule,
                rowIds,
                Optional.ofNullable(mark).map(Mark::status),
                Optional.ofNullable(mark).map(Mark::subStatus),
                matchId == 0 ? OptionalLong.empty() : OptionalLong.of(matchId),
                session.note(),
                detail);
    }

    ReconciliationState logging(HistoryEntry entry) {
        return logging(entry, null);
    }

    private ReconciliationState logging(HistoryEntry entry, @Nullable String token) {
        return new ReconciliationState(inputs, ids, exhaustedKeys, states, decisions, log.plus(entry, token), session);
    }

    /** Carries out a person's stored decision again. */
    public ReconciliationState replay(HistoryEntry decision, String token) {
        return Decisions.carryOut(this, decision, unused -> decision).logging(decision, token);
    }

    ReconciliationState with(RowStates newStates, IntMap<Decision> newDecisions) {
        return new ReconciliationState(inputs, ids, exhaustedKeys, newStates, newDecisions, log, session);
    }

    ReconciliationState with(CallerContext newSession) {
        return new ReconciliationState(inputs, ids, exhaustedKeys, states, decisions, log, newSession);
    }

    /** Runs a job on these rows, which count towards its memory limit. */
    public <T> T guard(Supplier<T> job) {
        return Heap.guard(session.options(), () -> {
            Heap.hold(inputs.left(), inputs.right());
            // Each row's Match Id.
            Heap.reserve(4L * inputs.rowCount());
            return job.get();
        });
    }

    Job startJob() {
        return Job.start(session.options());
    }

    @Override
    public Table source1() {
        return inputs.left();
    }

    @Override
    public Table source2() {
        return inputs.right();
    }

    @Override
    public RunDetails details() {
        return inputs.details();
    }

    @Override
    public Overview overview() {
        return states.overview();
    }

    @Override
    public Table rows() {
        return guard(() -> ResultRows.of(this, Rows.upTo(inputs.rowCount())));
    }

    @Override
    public Table rows(Status status) {
        return guard(() -> ResultRows.of(this, states.rowsWith(status)));
    }

    @Override
    public Table annotations() {
        return guard(() -> Annotations.of(this));
    }

    @Override
    public RowStatus row(long id) {
        int row = ids.row(id);
        Mark mark = states.mark(row);
        int matchId = states.matchId(row);
        return new RowStatus(
                id,
                inputs.sideOf(row) + 1,
                mark.status(),
                Optional.ofNullable(mark.subStatus()),
                matchId == 0 ? OptionalLong.empty() : OptionalLong.of(matchId),
                mark.name(),
                Optional.ofNullable(decisions.get(row)).map(Decision::entry),
                ids.firstRun().plusDays(ids.daysAfterFirstRun(row)));
    }

    @Override
    public List<Long> rowsOfMatch(long matchId) {
        return matchId < 1 || matchId > states.lastMatchId() ? List.of() : ids.ids(states.rowsOf((int) matchId));
    }

    @Override
    public List<Explanation> explanations() {
        int[] open = states.rowsWith(Status.OPEN);
        return Explanations.of(this, open, open);
    }

    @Override
    public Explanation explain(long id) {
        return Explanations.of(this, states.rowsWith(Status.OPEN), new int[] {Decisions.openRow(this, id)})
                .get(0);
    }

    @Override
    public Reconciliation requireReconciled() {
        Summary.requireReconciled(overview(), this);
        return this;
    }

    @Override
    public List<Suggestion> suggestions(Suggester suggester) {
        return guard(() -> Suggestions.of(this, suggester));
    }

    @Override
    public ReconciliationState by(String who, String note) {
        return with(session.by(requireNonNull(who), requireNonNull(note)));
    }

    @Override
    public ReconciliationState using(RunOptions options) {
        return with(session.using(requireNonNull(options)));
    }

    @Override
    public ReconciliationState matchManually(long... rowIds) {
        return Decisions.match(this, SubStatus.MANUAL, rowIds, "");
    }

    @Override
    public ReconciliationState accept(Suggestion suggestion) {
        Suggestions.requireValid(this, suggestion);
        return Decisions.match(
                this,
                SubStatus.AI,
                new long[] {suggestion.source1Id(), suggestion.source2Id()},
                " Suggested: " + suggestion + ".");
    }

    @Override
    public ReconciliationState undoMatch(long matchId) {
        return Decisions.undo(this, matchId);
    }

    @Override
    public ReconciliationState mark(Status status, long... rowIds) {
        return Decisions.mark(this, status, Mark.defaultSubStatus(status), rowIds);
    }

    @Override
    public ReconciliationState mark(SubStatus subStatus, long... rowIds) {
        return Decisions.mark(this, subStatus.status(), subStatus, rowIds);
    }

    @Override
    public ReconciliationState apply(List<Rule> rules) {
        return guard(() -> RuleRunner.run(this, rules, null, startJob()));
    }

    @Override
    public ReconciliationState apply(List<Rule> rules, Source source) {
        return guard(() -> RuleRunner.run(this, rules, requireNonNull(source), startJob()));
    }

    @Override
    public List<RuleOutcome> ruleOutcomes() {
        return session.ruleOutcomes();
    }

    @Override
    public ReconciliationState restoreDecisions() {
        return Restoration.restore(this);
    }

    @Override
    public Optional<RefreshReport> refreshReport() {
        return Optional.ofNullable(session.refreshReport());
    }

    @Override
    public List<HistoryEntry> history() {
        return log.entries();
    }

    /** Two reconciliations are equal when their details, rows, statuses and histories are. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ReconciliationState that
                && history().equals(that.history())
                && inputs.equals(that.inputs)
                && exhaustedKeys.equals(that.exhaustedKeys)
                && rows().equals(that.rows());
    }

    @Override
    public int hashCode() {
        return 31 * overview().hashCode() + log.size();
    }

    @Override
    public String toString() {
        return Summary.of(this);
    }
}
