package dev.tieout.reconcile.internal;

import dev.tieout.match.ColumnPair;
import dev.tieout.match.internal.Pairing.Miss;
import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.Overview;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Remainder;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.RunDetails;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.SubStatus;
import dev.tieout.reconcile.Verdict;
import dev.tieout.table.RunOptions;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Job;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A reconciliation as reports and the store read it, and the way back from what a store kept. Rows are numbered through,
 * source1's from 0.
 */
public final class Snapshot {
    /** The columns that lead {@link #rows}. */
    public static final List<String> STATUS_COLUMNS = ResultRows.STATUS_COLUMNS;

    /** See {@link #renumbering}. */
    public static final String REPEATED = "+";

    /** Who gives rows their status. */
    public enum Origin {
        ENGINE,
        RULE,
        PERSON
    }

    /**
     * A data column of {@link #rows}.
     *
     * @param source1 the column of source1 that fills it, if one does
     * @param source2 the column of source2 that fills it, if one does
     */
    public record DataColumn(
            String name, @Nullable String source1, @Nullable String source2) {}

    /** A history, from its newest entry back. */
    public interface Log {
        int size();

        HistoryEntry newest();

        /** Returns what identifies the newest entry anywhere. Its number does not, since two people may both add a next one. */
        String token();

        Log earlier();

        /** Returns its first so many entries. */
        default Log upTo(int size) {
            Log log = this;
            while (log.size() > size) {
                log = log.earlier();
            }
            return log;
        }

        /** Returns the id of the stored reconciliation that its first entries were loaded from, or "". */
        String origin();
    }

    /** An entry with its {@link Log#token()}. */
    public record Logged(HistoryEntry entry, String token) {}

    /**
     * What only a refresh changes.
     *
     * @param ids each row's ID; null while that is its number plus one
     * @param daysAfterFirstRun when each row was first seen; null with the IDs
     */
    public record SourceRows(
            ColumnTable source1,
            ColumnTable source2,
            RunDetails details,
            List<String> exhaustedKeys,
            LocalDate firstRun,
            int lastId,
            int @Nullable [] ids,
            int @Nullable [] daysAfterFirstRun) {}

    /**
     * A status and what gave it.
     *
     * @param rule the rule, unless the store's first format kept this
     */
    public record StatusGiven(
            Status status,
            @Nullable SubStatus subStatus,
            Origin origin,
            String name,
            int entry,
            @Nullable Rule rule) {}

    /** The rows, by ID, whose last decision is alike. See {@link Decision}. */
    public record Decided(int entry, int lapsedAt, List<Long> rejected, List<Long> ids) {}

    /** Every row's status and last decision. */
    public record Statuses(
            int lastMatchId,
            int[] matchIds,
            int[] givenOfRow,
            List<StatusGiven> given,
            List<Decided> decided,
            List<Rule> rules) {}

    private final ReconciliationState state;

    private Snapshot(ReconciliationState state) {
        this.state = state;
    }

    public static Snapshot of(Reconciliation reconciliation) {
        return new Snapshot(ReconciliationState.of(reconciliation));
    }

    public Reconciliation reconciliation() {
        return state;
    }

    public RunOptions options() {
        return state.caller().options();
    }

    /** Runs a job on these rows, which count towards its memory limit. */
    public <T> T guard(Supplier<T> job) {
        return state.guard(job);
    }

    public int rowCount() {
        return state.inputs().rowCount();
    }

    /** Returns source1 for side 0, and source2 for side 1. */
    public ColumnTable side(int side) {
        return state.inputs().side(side);
    }

    public int sideOf(int row) {
        return state.inputs().sideOf(row);
    }

    public int id(int row) {
        return state.ids().id(row);
    }

    public int row(long id) {
        return state.ids().row(id);
    }

    /** Returns the row with this ID, or -1. */
    public int find(long id) {
        return state.ids().find(id);
    }

    public Status status(int row) {
        return state.states().mark(row).status();
    }

    /** Returns the row's Match Id, or 0. */
    public int matchId(int row) {
        return state.states().matchId(row);
    }

    public int[] rowsOfMatch(int matchId) {
        return state.states().rowsOf(matchId);
    }

    public int[] rowsWith(Status status) {
        return state.states().rowsWith(status);
    }

    /** Returns these rows, which ascend, in the columns of {@link Reconciliation#rows()}. */
    public ColumnTable rows(int[] rows) {
        return ResultRows.of(state, rows);
    }

    public List<DataColumn> dataColumns() {
        return ResultRows.dataColumns(side(0), side(1));
    }

    /** Finds why each of all the Open rows is Open. */
    public List<Miss> misses(int[] open, Job job) {
        return Explanations.misses(state, open, open, job);
    }

    /** Returns the annotations of these rows, which ascend, given the miss of each Open row. */
    public ColumnTable annotations(int[] rows, IntFunction<Miss> missOfRow) {
        return Annotations.of(state, rows, row -> Explanations.explain(state, row, missOfRow.apply(row)));
    }

    /** Returns the AGE_DAYS of these rows, which ascend, as of {@link #today()}. */
    public long[] ages(int[] rows) {
        return Annotations.ages(state, rows, state.ids().firstSeen(rows));
    }

    public LocalDate today() {
        return state.caller().today();
    }

    /** Returns what people call the two sides. */
    public List<String> names() {
        return state.inputs().names();
    }

    /** Returns the verdict under these names for the sides. The overview may also count pairs that a database settled. */
    public Verdict verdict(Overview overview, List<String> names) {
        return Verdicts.of(state, overview, names);
    }

    /** Returns one side's part of some ascending rows, as rows of that side's table. */
    public int[] rowsIn(int side, int[] rows) {
        return state.inputs().rowsIn(side, rows);
    }

    /** Returns one side's amounts with the sign that they count with. */
    public WordColumn signedAmounts(ColumnPair amount, int side) {
        return state.inputs().inference().signedAmounts(amount, side);
    }

    /** Returns columns as their sources spell them. */
    public ColumnPair resolved(ColumnPair written) {
        return state.inputs().inference().resolved(written);
    }

    /** Returns the columns of one side that seem to hold currencies. */
    public List<String> currencyColumns(int side) {
        return state.inputs().inference().currencyColumns(side);
    }

    /** Returns a currency as amounts are kept under it: in capitals, and empty where there is none. */
    public static String currencyKey(@Nullable String currency) {
        return currency == null ? "" : currency.strip().toUpperCase(Locale.ROOT);
    }

    /** Returns the total of each source's Open rows, by currency. */
    public List<Map<String, BigDecimal>> openAmounts() {
        return OpenAmounts.of(state);
    }

    /** Returns the sizes of the matches' unexplained differences, added up by currency. */
    public Map<String, BigDecimal> unexplainedAmounts() {
        return UnexplainedAmounts.of(state);
    }

    public int lastMatchId() {
        return state.states().lastMatchId();
    }

    /**
     * Moves a person's match, if it still stands, to a new Match Id. The entries that do so repeat earlier ones, and have their
     * tokens with {@link #REPEATED} after them.
     */
    public Snapshot renumbering(int matchId, int newId) {
        return new Snapshot(Decisions.renumber(state, matchId, newId));
    }

    /** As above for a remainder's ID. It is empty if the remainder cannot move, because an entry has named it since. */
    public Optional<Snapshot> renumberingRemainder(long id) {
        return state.log().remainders().stream()
                .filter(remainder -> remainder.id() == id)
                .findFirst()
                .map(remainder -> Decisions.renumber(state, remainder).map(Snapshot::new))
                .orElse(Optional.of(this));
    }

    /** Returns this reconciliation after stored entries that {@link #canBeReplayed}. */
    public Snapshot replaying(List<Logged> entries, Job job) {
        ReconciliationState later = state.with(CallerContext.of(job.options()));
        for (Logged logged : entries) {
            job.checkpoint();
            later = later.replay(logged.entry, logged.token);
        }
        return new Snapshot(later);
    }

    /** Returns some rows' IDs with those of what part payments have left of them. */
    public Set<Long> withRemainders(List<Long> ids) {
        Set<Long> all = new HashSet<>(ids);
        for (Remainder remainder : state.log().remainders()) {
            if (all.contains(remainder.parentId())) {
                all.add(remainder.id());
            }
        }
        return all;
    }

    /** Returns the highest ID ever given. */
    public int lastId() {
        return state.ids().lastId();
    }

    /** Returns the side whose amounts count with the opposite sign, or -1. */
    public int negatedSide() {
        return state.roles()
                .amount()
                .map(state.inputs().inference()::negatedSide)
                .orElse(-1);
    }

    public Log log() {
        return state.log();
    }

    public SourceRows sourceRows() {
        return state.ids().asStored(state.inputs(), state.exhaustedKeys());
    }

    public Statuses statuses() {
        return StoredStatuses.of(state);
    }

    /** Tells whether an entry can be carried out again from itself alone, so that a store need only append it. */
    public static boolean canBeReplayed(HistoryEntry entry) {
        return switch (entry.action()) {
            case MATCH, UNDO, MARK, ADJUST, COMMENT, ASSIGN, REJECT -> true;
            case REFRESH -> entry.effects().isIdle();
            case RUN, RULE, RESTORE, LAPSE, REMATCH, FORGET_RULE -> false;
        };
    }

    /**
     * Puts a stored reconciliation together.
     *
     * @param asOf how many of the entries the statuses include. The others are replayed.
     */
    public static Snapshot restore(
            SourceRows rows, Statuses statuses, String origin, List<Logged> entries, int asOf, Job job) {
        History history = History.loadedFrom(origin);
        for (Logged logged : entries.subList(0, asOf)) {
            history = history.plus(logged.entry, logged.token);
        }
        Inputs inputs = new Inputs(rows.source1, rows.source2, rows.details);
        ReconciliationState state = new ReconciliationState(
                inputs,
                RowIds.of(rows),
                rows.exhaustedKeys,
                StoredStatuses.states(statuses, inputs.leftCount(), job),
                StoredStatuses.decisions(statuses, entries),
                statuses.rules,
                history,
                CallerContext.of(job.options()));
        return new Snapshot(state).replaying(entries.subList(asOf, entries.size()), job);
    }
}
