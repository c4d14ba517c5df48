package dev.tieout.reconcile.internal;

import dev.tieout.match.ColumnPair;
import dev.tieout.reconcile.Effects;
import dev.tieout.reconcile.Remainder;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.rows.Rows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Remainders as rows. A state's tables hold a parent at what is left to it, and the remainders after each source's own rows,
 * so that passes, rules and totals need not know of them. The history says which rows they are.
 */
final class Remainders {
    private Remainders() {}

    /** Returns the remainders that stand after an entry. */
    static List<Remainder> after(List<Remainder> before, Effects effects) {
        if (effects.remainders().isEmpty() && effects.rejoined().isEmpty()) {
            return before;
        }
        Map<Long, Remainder> byId = new LinkedHashMap<>();
        Stream.concat(before.stream(), effects.remainders().stream())
                .forEach(remainder -> byId.putIfAbsent(remainder.id(), remainder));
        effects.rejoined().forEach(remainder -> byId.remove(remainder.id()));
        return List.copyOf(byId.values());
    }

    /** Returns a side's remainders, each with the row of that side's table that it first came from. */
    static Map<Remainder, Integer> withRoots(ReconciliationState state, int side) {
        Map<Long, Integer> rootOfId = new HashMap<>();
        Map<Remainder, Integer> roots = new LinkedHashMap<>();
        for (Remainder remainder : state.log().remainders()) {
            int parent = state.ids().row(remainder.parentId());
            if (state.inputs().sideOf(parent) == side) {
                int root = rootOfId.getOrDefault(
                        remainder.parentId(), parent - state.inputs().start(side));
                rootOfId.put(remainder.id(), root);
                roots.put(remainder, root);
            }
        }
        return roots;
    }

    /** Returns a source's rows as they were given. They have the same numbers there. */
    static ColumnTable given(ReconciliationState state, int side) {
        ColumnTable table = state.inputs().side(side);
        Map<Remainder, Integer> roots = withRoots(state, side);
        if (roots.isEmpty()) {
            return table;
        }
        AmountChanges changes = new AmountChanges(table.head(table.rowCount() - roots.size()));
        roots.forEach((remainder, root) ->
                changes.add(root, remainder.column(), amountOf(state, remainder.id(), remainder.column())));
        return changes.table();
    }

    static BigDecimal amountOf(ReconciliationState state, long id, String column) {
        int row = state.ids().row(id);
        int side = state.inputs().sideOf(row);
        return AmountChanges.cell(
                state.inputs().side(side), row - state.inputs().start(side), column);
    }

    /** Returns a side's table with a copy of each of some rows below it. A copy has no figure that a total would count twice. */
    static ColumnTable withCopies(Inputs inputs, int side, int[] templates) {
        ColumnTable table = inputs.side(side);
        RelevantColumns relevant = new RelevantColumns(inputs, side, List.of());
        ColumnTable longer = table.take(IntStream.concat(IntStream.range(0, table.rowCount()), IntStream.of(templates))
                .toArray());
        int[] blanked = IntStream.range(0, longer.rowCount())
                .map(row -> row < table.rowCount() ? row : -1)
                .toArray();
        return longer.withColumns(
                table.columnNames(),
                table.columnNames().stream()
                        .map(name -> table.columnType(name).isNumeric()
                                        && (!relevant.bearsOnMatching(name)
                                                || inputs.inference().isFurtherAmount(side, name))
                                        && !RoleInference.namesIdentifier(name)
                                ? table.column(name).take(blanked)
                                : longer.column(name))
                        .toList());
    }

    /** Makes and ends the rows that a decision's effects name. One that is there already stays. */
    static ReconciliationState apply(ReconciliationState state, Effects effects) {
        ReconciliationState result = state;
        for (Remainder made : effects.remainders()) {
            result = result.ids().find(made.id()) >= 0 ? result : split(result, made);
        }
        for (Remainder ended : effects.rejoined()) {
            result = rejoin(result, ended);
        }
        return result;
    }

    private static ReconciliationState split(ReconciliationState state, Remainder remainder) {
        Inputs inputs = state.inputs();
        int parent = state.ids().row(remainder.parentId());
        int side = inputs.sideOf(parent);
        int own = parent - inputs.start(side);
        int count = inputs.side(side).rowCount();
        AmountChanges changes = new AmountChanges(withCopies(inputs, side, new int[] {own}));
        changes.add(own, remainder.column(), remainder.amount().negate());
        changes.set(count, remainder.column(), remainder.amount());
        int place = inputs.start(side) + count;
        int[] oldRows = IntStream.rangeClosed(0, inputs.rowCount())
                .map(row -> row < place ? row : row == place ? parent : row - 1)
                .toArray();
        return rearranged(state, side, changes.table(), oldRows, place, (int) remainder.id());
    }

    private static ReconciliationState rejoin(ReconciliationState state, Remainder remainder) {
        Inputs inputs = state.inputs();
        int gone = state.ids().row(remainder.id());
        int side = inputs.sideOf(gone);
        AmountChanges changes = new AmountChanges(inputs.side(side));
        changes.add(
                state.ids().row(remainder.parentId()) - inputs.start(side),
                remainder.column(),
                amountOf(state, remainder.id(), remainder.column()));
        int[] oldRows = Rows.where(inputs.rowCount(), row -> row != gone);
        return rearranged(
                state,
                side,
                changes.table().take(Rows.where(inputs.side(side).rowCount(), own -> own != gone - inputs.start(side))),
                oldRows,
                -1,
                0);
    }

    /** Gives each row what an old one had, except that the row at a place, if there is one, is Open under a new ID. */
    private static ReconciliationState rearranged(
            ReconciliationState state, int side, ColumnTable table, int[] oldRows, int place, int newId) {
        StateArrays old = state.states().flat();
        int[] ids = Arrays.stream(oldRows).map(state.ids()::id).toArray();
        int[] matchIds = Rows.pick(old.matchIds(), oldRows);
        int[] marks = Arrays.stream(oldRows).map(old::markIndex).toArray();
        if (place >= 0) {
            ids[place] = newId;
            matchIds[place] = 0;
            marks[place] = 0;
        }
        Inputs inputs = state.inputs().with(side, table);
        return new ReconciliationState(
                inputs,
                new RowIds(
                        ids,
                        Math.max(newId, state.ids().lastId()),
                        state.ids().firstRun(),
                        Arrays.stream(oldRows)
                                .map(state.ids()::daysAfterFirstRun)
                                .toArray()),
                state.exhaustedKeys(),
                new RowStates(
                        new StateArrays(matchIds, marks, old.marks()),
                        inputs.leftCount(),
                        state.states().lastMatchId(),
                        state.startJob()),
                state.decisions(),
                state.rules(),
                state.log(),
                state.caller());
    }

    /**
     * Returns the remainders that go back into their parents, each before its parent: both are Open, one of them has just
     * become so, and nothing more is left of the remainder.
     */
    static List<Remainder> rejoining(List<Remainder> standing, LongPredicate isOpen, Collection<Long> reopened) {
        Set<Long> stirred = new HashSet<>(reopened);
        Set<Long> stillSplit = new HashSet<>();
        List<Remainder> ended = new ArrayList<>();
        for (int i = standing.size() - 1; i >= 0; i--) {
            Remainder remainder = standing.get(i);
            if ((stirred.contains(remainder.id()) || stirred.contains(remainder.parentId()))
                    && !stillSplit.contains(remainder.id())
                    && isOpen.test(remainder.id())
                    && isOpen.test(remainder.parentId())) {
                ended.add(remainder);
                stirred.add(remainder.parentId());
            } else {
                stillSplit.add(remainder.parentId());
            }
        }
        return ended;
    }

    /** Returns what matching these rows in part would leave, under the next ID, or nothing if no one row could keep it. */
    static Optional<Remainder> leftBy(ReconciliationState state, List<Long> ids) {
        Map<String, BigDecimal> differences = Adjustments.differencesOf(
                state,
                ids.stream().sorted(Comparator.comparingInt(state.ids()::row)).toList());
        ColumnPair amount = state.roles().amount().orElseThrow();
        if (ids.stream()
                .anyMatch(id -> Review.cells(state, id)
                                .value(RoleInference.nameIn(
                                        state.inputs().sideOf(state.ids().row(id)), amount))
                        == null)) {
            return Optional.empty();
        }
        int negated = state.inputs().inference().negatedSide(amount);
        for (int i = ids.size() - 1; i >= 0 && differences.size() == 1; i--) {
            int side = state.inputs().sideOf(state.ids().row(ids.get(i)));
            String column = RoleInference.nameIn(side, amount);
            BigDecimal difference = differences.values().iterator().next();
            BigDecimal excess = (side == 1) == (side == negated) ? difference : difference.negate();
            BigDecimal own = amountOf(state, ids.get(i), column);
            if (own.signum() == excess.signum() && own.abs().compareTo(excess.abs()) > 0) {
                return Optional.of(new Remainder(Math.addExact(state.ids().lastId(), 1), ids.get(i), column, excess));
            }
        }
        return Optional.empty();
    }
}
