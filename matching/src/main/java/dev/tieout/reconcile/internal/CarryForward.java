package dev.tieout.reconcile.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.reconcile.Effects;
import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.HistoryEntry.Action;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.internal.Snapshot.Origin;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.text.Names;
import dev.tieout.table.internal.text.Wording;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

    /** Returns a side's outstanding rows above its new ones, with every column that holds anything, and the new file's facts. */
    public ColumnTable above(int side, ColumnTable later) {
        ColumnTable carried = before.inputs().side(side).take(before.inputs().rowsIn(side, rows), job);
        if (later.rowCount() > 0) {
            // New rows must not go into the passes and the proof with NULL for a column that their file lacks.
            RelevantColumns relevant = new RelevantColumns(before.inputs(), side, before.rules());
            carried.columnNames().stream()
                    .filter(relevant::bearsOnMatching)
                    .forEach(name -> Names.resolve(
                            later.columnNames(), name, later.name().orElse("source" + (side + 1))));
        }
        List<String> names = Lists.plus(
                later.columnNames(),
                carried.columnNames().stream()
                        .filter(name -> Names.find(later.columnNames(), name) < 0
                                && (later.rowCount() == 0
                                        || carried.column(name).hasValues()))
                        .toList());
        ColumnTable all = fitted(carried, later, names).append(fitted(later, carried, names));
        return all.withFacts(later.name().orElse(null), later.notices(), later.files(), later.balances());
    }

    /** Returns a table with these columns. One that the other table has under another type becomes a timestamp or a text. */
    private static ColumnTable fitted(ColumnTable table, ColumnTable other, List<String> names) {
        return table.withColumns(
                names,
                names.stream()
                        .map(name -> {
                            if (Names.find(table.columnNames(), name) < 0) {
                                return Column.ofNulls(other.columnType(name), table.rowCount());
                            }
                            Column own = table.column(name);
                            Column theirs = Names.find(other.columnNames(), name) < 0 ? own : other.column(name);
                            if (own.type() == theirs.type()
                                    || !own.hasValues()
                                    || !theirs.hasValues()
                                    || own.type() == ColumnType.TEXT) {
                                return own;
                            }
                            boolean areLocalTimes = Set.of(own.type(), theirs.type())
                                    .equals(Set.of(ColumnType.DATE, ColumnType.TIMESTAMP_NTZ));
                            return Column.of(
                                    areLocalTimes ? ColumnType.TIMESTAMP_NTZ : ColumnType.TEXT,
                                    IntStream.range(0, own.size())
                                            .<@Nullable Object>mapToObj(row -> !areLocalTimes
                                                    ? own.text(row)
                                                    : own.value(row) instanceof LocalDate day
                                                            ? day.atStartOfDay()
                                                            : own.value(row))
                                            .toList());
                        })
                        .toList());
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
                new RowStates(arrays, inputs.leftCount(), /* lastMatchId= */ 0, job),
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
            state = repeat(entry, state, id -> ids.find(id) >= 0 ? id : null);
        }
        return state;
    }

    /**
     * Gives a later period what people have done to the outstanding rows since it began. Its own later decisions, and its
     * matches, stand.
     *
     * @param idsThere the ID that each of {@link #rows()} has there
     */
    public Reconciliation catchUp(Reconciliation later, List<Long> idsThere) {
        ReconciliationState state = ReconciliationState.of(later);
        Function<HistoryEntry, List<Object>> identity =
                entry -> List.of(entry.at(), entry.who(), entry.note(), entry.detail());
        Set<List<Object>> copied = state.history().stream().map(identity).collect(Collectors.toSet());
        for (HistoryEntry entry : before.history()) {
            ReconciliationState now = state;
            if (!copied.contains(identity.apply(entry))) {
                state = repeat(entry, now, id -> {
                    int place = Arrays.binarySearch(rows, before.ids().find(id));
                    if (place < 0) {
                        return null;
                    }
                    long there = idsThere.get(place);
                    Decision own = now.decisions().get((int) there);
                    boolean stands = now.row(there).status() == Status.MATCHED
                            || (own != null && own.entry().at().isAfter(entry.at()));
                    return stands && entry.action().isDecision() ? null : there;
                });
            }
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
    private ReconciliationState repeat(
            HistoryEntry entry, ReconciliationState state, LongFunction<@Nullable Long> idThere) {
        if (!entry.action().isDecision() && !entry.action().isRemark()) {
            return state;
        }
        List<Long> carried =
                entry.aimedAt().stream().filter(id -> idThere.apply(id) != null).toList();
        UnaryOperator<List<Long>> there =
                ids -> ids.stream().map(id -> requireNonNull(idThere.apply(id))).toList();
        if (entry.action().isRemark()) {
            boolean bears = entry.action() == Action.REJECT
                    ? carried.size() == entry.rowIds().size()
                    : !carried.isEmpty();
            return bears ? state.logging(copy(entry, entry.action(), there.apply(carried), state)) : state;
        }
        Map<Boolean, List<Long>> inForce = carried.stream()
                .collect(Collectors.partitioningBy(
                        id -> before.states().mark(before.ids().row(id)).equals(Decision.markOf(entry))));
        List<Long> ended = requireNonNull(inForce.get(false));
        List<Long> standing = requireNonNull(inForce.get(true));
        ReconciliationState result = entry.note().isEmpty() || ended.isEmpty()
                ? state
                : state.logging(copy(entry, Action.COMMENT, there.apply(ended), state));
        if (standing.isEmpty()) {
            return result;
        }
        HistoryEntry decision = copy(entry, Action.MARK, there.apply(standing), result);
        result = Decisions.replay(result, decision).logging(decision);
        IntMap<Decision> decisions = result.decisions();
        for (int id : Rows.ofIds(standing)) {
            decisions = decisions.with(
                    Math.toIntExact(requireNonNull(idThere.apply(id))),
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
