package dev.tieout.reconcile.internal;

import dev.tieout.match.MatchSpec;
import dev.tieout.match.Pass;
import dev.tieout.match.Reason;
import dev.tieout.match.internal.Pairing;
import dev.tieout.match.internal.Pairing.Miss;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.Suggester;
import dev.tieout.reconcile.Suggestion;
import dev.tieout.reconcile.internal.suggest.HeuristicSuggester;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Hands Open rows to a suggester, and checks what comes back. */
final class Suggestions {
    /** The scores of a set that nothing but its sum speaks for. */
    private static final double LOWEST_FOR_SET = 0.1;

    private static final double HIGHEST_FOR_SET = 0.9;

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
        List<Suggestion> sets =
                suggester instanceof HeuristicSuggester ? fittingSets(state, open, suggestions) : List.of();
        return Stream.of(
                        suggester instanceof HeuristicSuggester
                                ? withRowsSetAside(state, open)
                                : Stream.<Suggestion>empty(),
                        suggestions.stream(),
                        sets.stream())
                .flatMap(Function.identity())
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

    /** Returns the sets that a pass of subsets finds and has not matched, unless they are suggested already. */
    private static List<Suggestion> fittingSets(ReconciliationState state, int[] open, List<Suggestion> known) {
        MatchSpec spec = state.details().spec();
        if (spec.passes().stream().noneMatch(pass -> pass.mode() instanceof Pass.Mode.Subsets)) {
            return List.of();
        }
        Job job = state.startJob();
        Inputs inputs = state.inputs().take(open, job);
        Set<List<Long>> seen = known.stream().map(Suggestion::ids).collect(Collectors.toCollection(HashSet::new));
        List<Suggestion> sets = new ArrayList<>();
        for (Pairing.FittingSet fit : Pairing.fittingSets(
                inputs.left(), inputs.right(), state.inputs().specToRun(), job)) {
            int split = Rows.countBelow(fit.rows(), inputs.leftCount());
            List<Long> ids = state.ids().ids(Rows.pick(open, fit.rows()));
            Suggestion set = Suggestion.ofSet(
                    ids.subList(0, split),
                    ids.subList(split, ids.size()),
                    Math.max(LOWEST_FOR_SET, HIGHEST_FOR_SET * (1 - fit.falseShare())),
                    List.of("they add up", "but that could be chance"));
            if (seen.add(set.ids())) {
                sets.add(set);
            }
        }
        sets.sort(Comparator.comparingLong(Suggestion::source1Id).thenComparingLong(Suggestion::source2Id));
        return sets;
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
        suggestion.moreIds().forEach(id -> Decisions.openRow(state, id));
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
