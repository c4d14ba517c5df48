package dev.tieout.reconcile.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.reconcile.Effects;
import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.HistoryEntry.Action;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.internal.Snapshot.Origin;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.text.Names;
import dev.tieout.table.internal.text.Wording;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Starts a period's reconciliation from the Open rows and Known Exceptions of the period before. */
public final class CarryForward {
    private final ReconciliationState before;
    private final int[] rows;
    private final Job job;

    public CarryForward(Reconciliation previous) {
        this.before = ReconciliationState.of(previous);
        this.job = before.startJob();
        BitSet outstanding = before.states().rowSet(Status.OPEN);
        outstanding.or(before.states().rowSet(Status.KNOWN_EXCEPTION));
        this.rows = Rows.of(outstanding);
    }

    /** Returns the outstanding rows, numbered through. */
    public int[] rows() {
        return rows.clone();
    }

    /** Returns how many of them a side has. */
    public int count(int side) {
        return before.inputs().rowsIn(side, rows).length;
    }

    /** Returns which of some new rows a side already had, each as often as it had it. */
    public BitSet alreadyCounted(int side, ColumnTable later) {
        int[] found = new Recognition(Remainders.given(before, side), later, job).oldOfNew;
        return Rows.matching(found.length, row -> found[row] >= 0, job);
    }

    /** Returns a side's outstanding rows above its new ones, in the new ones' columns and with their file's facts. */
    public ColumnTable above(int side, ColumnTable later) {
        ColumnTable carried = before.inputs().side(side).take(before.inputs().rowsIn(side, rows), job);
        List<Column> columns = later.columnNames().stream()
                .map(name -> Names.find(carried.columnNames(), name) < 0
                        ? Column.ofNulls(later.columnType(name), carried.rowCount())
                        : carried.column(name))
                .toList();
        ColumnTable all = later.columnNames().isEmpty()
                ? carried
                : carried.withColumns(later.columnNames(), columns).append(later);
        return all.withFacts(later.name().orElse(null), later.notices(), later.files(), later.balances());
    }

    /** Returns the outstanding rows alone, with their IDs, statuses, notes and assignees, under a history that starts afresh. */
    public Reconciliation alone(String from) {
        RowIds old = before.ids();
        // What was inferred from the rows so far must not drift with next month's.
        Inputs inputs =
                before.inputs().take(rows, job).with(before.details().spec().withRoles(before.roles()));
        RowIds ids = new RowIds(
                Rows.ofIds(old.ids(rows)),
                old.lastId(),
                old.firstRun(),
                Arrays.stream(rows).map(old::daysAfterFirstRun).toArray());
        List<Mark> marks = Stream.concat(
                        Stream.of(Mark.OPEN), Arrays.stream(rows).mapToObj(this::automaticMark))
                .distinct()
                .toList();
        StateArrays arrays = new StateArrays(
                new int[rows.length],
                Arrays.stream(rows)
                        .map(row -> marks.indexOf(automaticMark(row)))
                        .toArray(),
                marks);
        ReconciliationState state = new ReconciliationState(
                inputs,
                ids,
                List.of(),
                new RowStates(arrays, inputs.leftCount(), before.states().lastMatchId(), job),
                IntMap.empty(),
                before.rules(),
                History.EMPTY,
                CallerContext.of(job.options()));
        state = state.logging(state.entry(
                Action.RUN,
                "",
                old.ids(rows),
                null,
                0,
                "Brought forward " + Wording.count(rows.length, "row") + " from " + from + ".",
                Effects.NONE));
        for (HistoryEntry entry : before.history()) {
            state = repeat(entry, state);
        }
        return state;
    }

    private Mark automaticMark(int row) {
        Mark mark = before.states().mark(row);
        return mark.origin() == Origin.RULE
                ? new Mark(mark.status(), mark.subStatus(), Origin.RULE, mark.name(), 1, mark.rule())
                : Mark.OPEN;
    }

    /** Copies what a person did, with its own time and author, for the outstanding rows on which it still bears. */
    private ReconciliationState repeat(HistoryEntry entry, ReconciliationState state) {
        if (!entry.action().isDecision() && !entry.action().isRemark()) {
            return state;
        }
        List<Long> carried =
                entry.aimedAt().stream().filter(id -> state.ids().find(id) >= 0).toList();
        if (entry.action().isRemark()) {
            boolean bears = entry.action() == Action.REJECT
                    ? carried.size() == entry.rowIds().size()
                    : !carried.isEmpty();
            return bears ? state.logging(copy(entry, entry.action(), carried, state)) : state;
        }
        Map<Boolean, List<Long>> inForce = carried.stream()
                .collect(Collectors.partitioningBy(
                        id -> before.states().mark(before.ids().row(id)).equals(Decision.markOf(entry))));
        List<Long> ended = requireNonNull(inForce.get(false));
        List<Long> standing = requireNonNull(inForce.get(true));
        ReconciliationState result = entry.note().isEmpty() || ended.isEmpty()
                ? state
                : state.logging(copy(entry, Action.COMMENT, ended, state));
        if (standing.isEmpty()) {
            return result;
        }
        HistoryEntry decision = copy(entry, Action.MARK, standing, result);
        result = Decisions.replay(result, decision).logging(decision);
        IntMap<Decision> decisions = result.decisions();
        for (int id : Rows.ofIds(standing)) {
            decisions = decisions.with(
                    id,
                    new Decision(
                            decision, requireNonNull(before.decisions().get(id)).rejected(), 0));
        }
        return result.with(result.states(), decisions);
    }

    private static HistoryEntry copy(HistoryEntry entry, Action action, List<Long> ids, ReconciliationState state) {
        boolean decides = action == Action.MARK;
        return new HistoryEntry(
                state.log().size() + 1,
                entry.at(),
                entry.who(),
                action,
                "",
                ids,
                entry.status().filter(status -> decides),
                entry.subStatus().filter(status -> decides),
                OptionalLong.empty(),
                entry.note(),
                entry.detail(),
                action == Action.ASSIGN ? entry.effects() : Effects.NONE);
    }

    /** Returns each source's total of some rows, by currency. */
    public static List<Map<String, BigDecimal>> totals(Reconciliation reconciliation, IntStream rows) {
        ReconciliationState state = ReconciliationState.of(reconciliation);
        return OpenAmounts.add(
                state.inputs(),
                state.roles(),
                rows.collect(BitSet::new, BitSet::set, BitSet::or),
                List.of(Map.of(), Map.of()),
                1);
    }

    /** Tells whether a reconciliation came from another by changes alone. */
    public static boolean continues(Reconciliation later, Reconciliation earlier) {
        History wanted = ReconciliationState.of(earlier).log();
        return ReconciliationState.of(later).log().upTo(wanted.size()).token().equals(wanted.token());
    }
}
