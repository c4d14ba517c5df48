package dev.tieout.reconcile.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.match.ColumnRoles;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.internal.Pairing;
import dev.tieout.match.internal.Pairing.Matches;
import dev.tieout.reconcile.Adjustment;
import dev.tieout.reconcile.Effects;
import dev.tieout.reconcile.Explanation;
import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.HistoryEntry.Action;
import dev.tieout.reconcile.Overview;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.RefreshReport;
import dev.tieout.reconcile.Remainder;
import dev.tieout.reconcile.RowPage;
import dev.tieout.reconcile.RowQuery;
import dev.tieout.reconcile.RowStatus;
import dev.tieout.reconcile.RowStory;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.RuleOutcome;
import dev.tieout.reconcile.RunDetails;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.SubStatus;
import dev.tieout.reconcile.Suggester;
import dev.tieout.reconcile.Suggestion;
import dev.tieout.reconcile.Verdict;
import dev.tieout.source.Source;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Lists;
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
 * @param decisions by ID, also of rows that a refresh removed
 * @param rules those that a refresh applies
 */
public record ReconciliationState(
        Inputs inputs,
        RowIds ids,
        List<String> exhaustedKeys,
        RowStates states,
        IntMap<Decision> decisions,
        List<Rule> rules,
        History log,
        CallerContext caller)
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
        inputs.inference().declared();
        Matches matches = Pairing.match(inputs.left(), inputs.right(), inputs.specToRun(), job);
        int made = matches.lastMatchOfPass()[spec.passes().size() - 1];
        ReconciliationState state = first(
                inputs,
                new RowStates(StateArrays.of(matches, spec), inputs.leftCount(), made, job),
                matches.exhaustedKeys(),
                job);
        return state.logging(state.entry(
                Action.RUN,
                "",
                List.of(),
                null,
                0,
                "Matched " + Wording.count(state.overview().reconciled()) + " of "
                        + Wording.count(inputs.rowCount(), "row") + "." + remark,
                Effects.NONE));
    }

    /** Returns rows with their first IDs, and no history yet. */
    static ReconciliationState first(Inputs inputs, RowStates states, List<String> exhaustedKeys, Job job) {
        RowIds ids = new RowIds(
                inputs.rowCount(),
                Values.day(inputs.details().at(), job.options().clock().getZone()));
        return new ReconciliationState(
                inputs,
                ids,
                exhaustedKeys,
                states,
                IntMap.empty(),
                List.of(),
                History.EMPTY,
                CallerContext.of(job.options()));
    }

    /** Returns the next entry, made now by the caller's person. */
    HistoryEntry entry(
            Action action,
            String rule,
            List<Long> rowIds,
            @Nullable Mark mark,
            int matchId,
            String detail,
            Effects effects) {
        return new HistoryEntry(
                log.size() + 1,
                caller.options().clock().instant(),
                caller.who(),
                action,
                rule,
                effects.reopened().isEmpty() ? rowIds : Lists.plus(rowIds, effects.reopened()),
                Optional.ofNullable(mark).map(Mark::status),
                Optional.ofNullable(mark).map(Mark::subStatus),
                matchId == 0 ? OptionalLong.empty() : OptionalLong.of(matchId),
                caller.note(),
                detail,
                effects);
    }

    ReconciliationState logging(HistoryEntry entry) {
        return withLog(log.plus(entry, null));
    }

    /** Carries out a stored entry again. Only a decision changes rows, and it reopens their partners by itself. */
    ReconciliationState replay(HistoryEntry entry, String token) {
        return (entry.action().isDecision() ? Decisions.replay(this, entry) : this).withLog(log.plus(entry, token));
    }

    ReconciliationState withLog(History newLog) {
        return new ReconciliationState(inputs, ids, exhaustedKeys, states, decisions, rules, newLog, caller);
    }

    ReconciliationState with(RowStates newStates, IntMap<Decision> newDecisions) {
        return new ReconciliationState(inputs, ids, exhaustedKeys, newStates, newDecisions, rules, log, caller);
    }

    ReconciliationState with(CallerContext newCaller) {
        return new ReconciliationState(inputs, ids, exhaustedKeys, states, decisions, rules, log, newCaller);
    }

    ReconciliationState withRules(List<Rule> newRules) {
        return new ReconciliationState(inputs, ids, exhaustedKeys, states, decisions, newRules, log, caller);
    }

    ReconciliationState withExhaustedKeys(List<String> keys) {
        return new ReconciliationState(inputs, ids, keys, states, decisions, rules, log, caller);
    }

    /** Ends a change. The name stays for the next one, and the note and the version seen do not. */
    private ReconciliationState done() {
        return with(caller.by(caller.who(), "").seeing(0));
    }

    /** Runs a job on these rows, which count towards its memory limit. */
    public <T> T guard(Supplier<T> job) {
        return Heap.guard(caller.options(), () -> {
            Heap.hold(inputs.left(), inputs.right());
            // Each row's Match Id.
            Heap.reserve(4L * inputs.rowCount());
            return job.get();
        });
    }

    Job startJob() {
        return Job.start(caller.options());
    }

    @Override
    public Table source1() {
        return Remainders.given(this, 0);
    }

    @Override
    public Table source2() {
        return Remainders.given(this, 1);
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
                Optional.ofNullable(decisions.get((int) id)).map(Decision::entry),
                ids.firstRun().plusDays(ids.daysAfterFirstRun(row)),
                requireNonNullElse(log.notes().get((int) id), ""),
                inputs.origin(row),
                log.remainders().stream()
                        .filter(remainder -> remainder.id() == id)
                        .mapToLong(Remainder::parentId)
                        .findFirst());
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
    public ColumnRoles roles() {
        return inputs.inference().roles();
    }

    @Override
    public Verdict verdict() {
        return Verdicts.of(this, overview());
    }

    @Override
    public Reconciliation requireReconciled() {
        Verdicts.requireReconciled(verdict(), overview(), this);
        return this;
    }

    @Override
    public Table unexplained() {
        return guard(() -> Differences.of(this)
                .map(Differences::unexplained)
                .orElseGet(() -> Differences.columns(false).build()));
    }

    @Override
    public Table adjustments() {
        return guard(() -> Differences.of(this)
                .map(Differences::adjustments)
                .orElseGet(() -> Differences.adjustmentColumns(false).build()));
    }

    @Override
    public Reconciliation adjust(long matchId, Adjustment kind) {
        return Adjustments.adjust(this, matchId, requireNonNull(kind)).done();
    }

    @Override
    public Reconciliation removeAdjustment(long matchId) {
        return Adjustments.remove(this, matchId).done();
    }

    @Override
    public Reconciliation comment(long... rowIds) {
        return Review.comment(this, rowIds).done();
    }

    @Override
    public Reconciliation assign(String assignee, long... rowIds) {
        return Review.assign(this, assignee, rowIds).done();
    }

    @Override
    public Reconciliation reject(Suggestion suggestion) {
        return Review.reject(this, suggestion).done();
    }

    @Override
    public int version() {
        return log.size();
    }

    @Override
    public Reconciliation asSeenAt(int version) {
        Require.that(
                version >= 1 && version <= version(),
                "There is no version " + version + ". The latest is " + version() + ".");
        return with(caller.seeing(version));
    }

    @Override
    public RowPage page(RowQuery query) {
        return guard(() -> Pages.of(this, query));
    }

    @Override
    public RowStory story(long id) {
        return Review.story(this, id);
    }

    @Override
    public List<Suggestion> suggestions(long id) {
        return guard(() -> Suggestions.forRow(this, id));
    }

    @Override
    public List<Suggestion> suggestions(Suggester suggester) {
        return guard(() -> Suggestions.of(this, suggester));
    }

    @Override
    public ReconciliationState by(String who, String note) {
        return with(caller.by(requireNonNull(who), requireNonNull(note)));
    }

    @Override
    public ReconciliationState using(RunOptions options) {
        return with(caller.using(requireNonNull(options)));
    }

    @Override
    public ReconciliationState matchManually(long... rowIds) {
        return Decisions.match(this, SubStatus.MANUAL, rowIds, "").done();
    }

    @Override
    public ReconciliationState accept(Suggestion suggestion) {
        long[] rowIds = Review.idsOf(suggestion).stream().mapToLong(id -> id).toArray();
        Review.requireAsSeen(this, rowIds, 0);
        Suggestions.requireValid(this, suggestion);
        String remark = " Suggested: " + suggestion + ".";
        return (suggestion.isPartial()
                        ? guard(() -> Decisions.matchPartly(this, SubStatus.AI, rowIds, remark))
                        : Decisions.match(this, SubStatus.AI, rowIds, remark))
                .done();
    }

    @Override
    public ReconciliationState matchPartly(long... rowIds) {
        return guard(() -> Decisions.matchPartly(this, SubStatus.MANUAL, rowIds, ""))
                .done();
    }

    @Override
    public List<Remainder> remainders() {
        return log.remainders();
    }

    @Override
    public ReconciliationState undoMatch(long matchId) {
        return Decisions.undo(this, matchId).done();
    }

    @Override
    public ReconciliationState mark(Status status, long... rowIds) {
        return Decisions.mark(this, status, Mark.defaultSubStatus(status), rowIds)
                .done();
    }

    @Override
    public ReconciliationState mark(SubStatus subStatus, long... rowIds) {
        return Decisions.mark(this, subStatus.status(), subStatus, rowIds).done();
    }

    @Override
    public ReconciliationState apply(List<Rule> newRules) {
        return guard(() -> RuleRunner.apply(this, newRules, null)).done();
    }

    @Override
    public ReconciliationState apply(List<Rule> newRules, Source source) {
        return guard(() -> RuleRunner.apply(this, newRules, requireNonNull(source)))
                .done();
    }

    @Override
    public Reconciliation forgetRule(String name) {
        return RuleRunner.forget(this, name).done();
    }

    @Override
    public List<RuleOutcome> ruleOutcomes() {
        return caller.ruleOutcomes();
    }

    @Override
    public List<HistoryEntry> displacedDecisions() {
        return Restoration.restorable(this).stream()
                .map(Restoration.Standing::entry)
                .distinct()
                .toList();
    }

    @Override
    public ReconciliationState restoreDecisions() {
        return guard(() -> Restoration.restore(this)).done();
    }

    public Reconciliation refresh(Refresher.Plan plan) {
        return Refresher.refresh(this, plan).done();
    }

    @Override
    public Reconciliation rematch() {
        return Refresher.rematch(this, null).done();
    }

    @Override
    public Reconciliation rematch(Source source) {
        return Refresher.rematch(this, requireNonNull(source)).done();
    }

    @Override
    public Optional<RefreshReport> refreshReport() {
        return log.refreshes().findFirst().flatMap(entry -> entry.effects().refreshReport());
    }

    @Override
    public List<HistoryEntry> history() {
        return log.entriesAfter(0);
    }

    /** Two reconciliations are equal when their details, rows, statuses and histories are. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ReconciliationState that
                && history().equals(that.history())
                && inputs.equals(that.inputs)
                && rules.equals(that.rules)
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
