package dev.tieout.reconcile.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.match.Condition;
import dev.tieout.reconcile.ChainState;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Grouping;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.spec.Require;
import dev.tieout.table.internal.text.Names;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows each row of one reconciliation's source1 through its match, and on through a second reconciliation. */
public final class EndToEnd {
    private static final int SEVERAL = -1;

    /** The worst state, and the second step's match, of all that has been added at each place. */
    private static final class Outcomes {
        final int[] states;
        final int[] matches;

        Outcomes(int places) {
            states = Rows.filled(places, -1);
            matches = Heap.ints(places);
        }

        void add(int place, int state, int match) {
            states[place] = Math.max(states[place], state);
            matches[place] =
                    match == 0 ? matches[place] : matches[place] == 0 || matches[place] == match ? match : SEVERAL;
        }

        void add(int place, Outcomes from, int other) {
            add(place, from.states[other], from.matches[other]);
        }
    }

    private final ReconciliationState first;
    private final ColumnTable given;
    private final Outcomes ofRows;

    public EndToEnd(ReconciliationState first, ReconciliationState second) {
        this.first = first;
        this.given = Remainders.given(first, 0);
        ColumnTable arriving = Remainders.given(first, 1);
        ColumnTable leaving = Remainders.given(second, 0);
        Heap.hold(second.inputs().left(), second.inputs().right());
        List<Aligned> keys = new CommonColumns(arriving, leaving).all();
        Require.that(
                !keys.isEmpty() && sharesComparedColumn(first, leaving),
                "The first reconciliation's source2 and the second's source1 must be the same rows, but the second has no column that the first matched on.");
        int[] alike = Grouping.leaders(keys, arriving.rowCount(), leaving.rowCount(), first.startJob());

        Outcomes inSecond = steps(second, ChainState.OPEN_IN_SECOND, null);
        Outcomes ofAlike = new Outcomes(alike.length);
        int[] surplus = Heap.ints(alike.length);
        for (int item = 0; item < alike.length; item++) {
            surplus[alike[item]] += item < arriving.rowCount() ? 1 : -1;
            if (item >= arriving.rowCount()) {
                ofAlike.add(alike[item], inSecond, item - arriving.rowCount());
            }
        }
        Outcomes onward = new Outcomes(first.states().lastMatchId() + 1);
        int[] roots = roots(first, 1);
        for (int row = 0; row < roots.length; row++) {
            int match = first.states().matchId(first.inputs().leftCount() + row);
            int key = alike[roots[row]];
            onward.add(
                    match,
                    surplus[key] > 0 ? ChainState.MISSING_IN_SECOND.ordinal() : ofAlike.states[key],
                    ofAlike.matches[key]);
        }
        this.ofRows = steps(first, ChainState.OPEN_IN_FIRST, onward);
    }

    /** A currency alone would make any two tables the same rows. */
    private static boolean sharesComparedColumn(ReconciliationState first, ColumnTable leaving) {
        List<String> currencies = first.inputs().inference().currencyColumns(1);
        return first.details().spec().passes().stream()
                .flatMap(pass -> pass.comparisons().stream())
                .map(Condition::source2)
                .anyMatch(name -> Names.find(leaving.columnNames(), name) >= 0 && Names.find(currencies, name) < 0);
    }

    /** Returns the outcome of each given row of source1. In the first step a match has that of the rows it leads to. */
    private static Outcomes steps(ReconciliationState state, ChainState ifOpen, @Nullable Outcomes onward) {
        StateArrays states = state.states().flat();
        BitSet unexplained = new BitSet();
        Differences.of(state)
                .ifPresent(money -> Arrays.stream(money.unexplainedMatches()).forEach(unexplained::set));
        BitSet withSource2 = new BitSet();
        IntStream.range(state.inputs().leftCount(), states.rowCount())
                .map(states::matchId)
                .forEach(withSource2::set);
        int[] roots = roots(state, 0);
        Outcomes outcomes = new Outcomes(roots.length);
        for (int row = 0; row < roots.length; row++) {
            int match = states.matchId(row);
            ChainState own = match == 0
                    ? states.mark(row).isSetAside() ? ChainState.SET_ASIDE : ifOpen
                    : unexplained.get(match)
                            ? ChainState.UNEXPLAINED
                            : withSource2.get(match) ? ChainState.COMPLETE : ChainState.CANCELLED;
            boolean leadsOn = onward != null && match != 0 && withSource2.get(match);
            outcomes.add(
                    roots[row],
                    leadsOn ? Math.max(own.ordinal(), requireNonNull(onward).states[match]) : own.ordinal(),
                    leadsOn ? requireNonNull(onward).matches[match] : onward == null ? match : 0);
        }
        return outcomes;
    }

    /** Returns, for each row of a side, the given row that it is or is left of. */
    private static int[] roots(ReconciliationState state, int side) {
        int[] roots = Rows.upTo(state.inputs().side(side).rowCount());
        Remainders.withRoots(state, side)
                .forEach((remainder, root) ->
                        roots[state.ids().row(remainder.id()) - state.inputs().start(side)] = root);
        return roots;
    }

    public ChainState stateOf(long id) {
        int row = first.ids().row(id);
        if (row >= given.rowCount()) {
            throw Decisions.refusal("Row " + id + " is not among the rows that the first source gave.");
        }
        return ChainState.values()[ofRows.states[row]];
    }

    public Map<ChainState, Long> counts() {
        Map<ChainState, Long> counts = new EnumMap<>(ChainState.class);
        ChainState[] all = ChainState.values();
        Arrays.stream(ofRows.states, 0, given.rowCount()).forEach(state -> counts.merge(all[state], 1L, Long::sum));
        return Collections.unmodifiableMap(counts);
    }

    public Table rows() {
        int[] rows = Rows.upTo(given.rowCount());
        Set<String> taken = new HashSet<>();
        List<String> names = Stream.concat(
                        Stream.of("ID", "STATE", "FIRST_MATCH_ID", "SECOND_MATCH_ID"), given.columnNames().stream())
                .map(name -> Names.unused(taken.contains(name) ? "DATA_" + name : name, taken))
                .toList();
        List<Column> leading = List.of(
                ResultRows.numbers(Rows.ofIds(first.ids().ids(rows)), 0),
                Column.of(
                                ColumnType.TEXT,
                                Arrays.stream(ChainState.values())
                                        .map(ChainState::label)
                                        .toList())
                        .take(Rows.pick(ofRows.states, rows)),
                ResultRows.numbers(
                        Arrays.stream(rows).map(first.states()::matchId).toArray(), 0),
                ResultRows.numbers(
                        Arrays.stream(rows)
                                .map(row -> Math.max(0, ofRows.matches[row]))
                                .toArray(),
                        0));
        return given.withColumns(names, Lists.plus(leading, given.columns()));
    }
}
