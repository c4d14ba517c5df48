package dev.tieout.reconcile.internal;

import dev.tieout.match.Reason;
import dev.tieout.match.internal.Pairing.Miss;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.Suggester;
import dev.tieout.reconcile.Suggestion;
import dev.tieout.reconcile.internal.suggest.HeuristicSuggester;
import dev.tieout.table.internal.rows.Rows;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Hands Open rows to a suggester, and checks what comes back. */
final class Suggestions {
    private Suggestions() {}

    static List<Suggestion> of(ReconciliationState state, Suggester suggester) {
        Inputs inputs = state.inputs();
        int[] open = state.states().rowsWith(Status.OPEN);
        int split = Rows.countBelow(open, inputs.leftCount());
        List<Suggestion> suggestions = suggester.suggest(new Suggester.OpenRows(
                inputs.left().take(inputs.rowsIn(0, open)), state.ids().ids(Arrays.copyOf(open, split)),
                inputs.right().take(inputs.rowsIn(1, open)),
                        state.ids().ids(Arrays.copyOfRange(open, split, open.length)),
                inputs.details().spec().withRoles(state.roles()), state.caller().options()));
        for (Suggestion suggestion : suggestions) {
            Decisions.openRow(state, suggestion.source1Id());
            Decisions.openRow(state, suggestion.source2Id());
            requireValid(state, suggestion);
        }
        return Stream.concat(
                        suggester instanceof HeuristicSuggester ? withRowsSetAside(state, open) : Stream.empty(),
                        suggestions.stream())
                .filter(suggestion -> !state.log().wasRejected(Review.idsOf(suggestion)))
                .sorted(Comparator.comparingDouble(Suggestion::score).reversed())
                .toList();
    }

    /** Returns the built-in suggestions for one row. All rows' are made once, and serve until a row is reopened. */
    static List<Suggestion> forRow(ReconciliationState state, long id) {
        state.ids().row(id);
        BitSet open = state.states().rowSet(Status.OPEN);
        BitSet setAside = state.states().rowSet(Status.KNOWN_EXCEPTION);
        setAside.or(state.states().rowSet(Status.RESOLVED));
        StatusMemo.Suggested made = state.states()
                .memo()
                .suggested
                .get(
                        known -> open.stream().allMatch(known.open()::get),
                        () -> new StatusMemo.Suggested(
                                setAside, open, of(state.withLog(History.EMPTY), Suggester.builtIn())));
        return made.suggestions().stream()
                .filter(suggestion ->
                        Review.idsOf(suggestion).contains(id) && !state.log().wasRejected(Review.idsOf(suggestion)))
                .filter(suggestion -> Review.idsOf(suggestion).stream()
                        .mapToInt(state.ids()::row)
                        .allMatch(row -> open.get(row)
                                || (setAside.get(row) && made.setAside().get(row))))
                .toList();
    }

    /** Such as a cheque that was a Known Exception, and has now cleared. */
    private static Stream<Suggestion> withRowsSetAside(ReconciliationState state, int[] open) {
        if (state.overview().knownExceptions() + state.overview().resolved() == 0) {
            return Stream.empty();
        }
        List<Miss> misses = Explanations.misses(state, open, open, state.startJob());
        return IntStream.range(0, open.length)
                .filter(i -> misses.get(i).reason() == Reason.SET_ASIDE)
                .mapToObj(i -> {
                    int other = misses.get(i).nearest();
                    return new Suggestion(
                            state.ids().id(Math.min(open[i], other)),
                            state.ids().id(Math.max(open[i], other)),
                            1,
                            List.of(
                                    "they meet every condition",
                                    "row " + state.ids().id(other)
                                            + state.inputs().fileOf(other) + " is marked "
                                            + state.states()
                                                    .mark(other)
                                                    .status()
                                                    .label()));
                });
    }

    /** One of the two rows may have been set aside. */
    static void requireValid(ReconciliationState state, Suggestion suggestion) {
        int first = state.ids().row(suggestion.source1Id());
        int second = state.ids().row(suggestion.source2Id());
        if (!state.states().mark(first).isSetAside()) {
            Decisions.openRow(state, suggestion.source1Id());
        }
        if (!state.states().mark(second).isSetAside()
                || state.states().mark(first).isSetAside()) {
            Decisions.openRow(state, suggestion.source2Id());
        }
        if (state.inputs().sideOf(first) != 0 || state.inputs().sideOf(second) != 1) {
            throw Decisions.refusal("A suggestion names a row of source1 and then one of source2, but rows "
                    + suggestion.source1Id() + " and " + suggestion.source2Id() + " are not that.");
        }
    }
}
