package dev.tieout.reconcile.internal;

import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.Suggester;
import dev.tieout.reconcile.Suggestion;
import dev.tieout.table.internal.rows.Rows;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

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
                inputs.details().spec(), state.session().options()));
        suggestions.forEach(suggestion -> requireValid(state, suggestion));
        return suggestions.stream()
                .sorted(Comparator.comparingDouble(Suggestion::score).reversed())
                .toList();
    }

    static void requireValid(ReconciliationState state, Suggestion suggestion) {
        if (state.inputs().sideOf(Decisions.openRow(state, suggestion.source1Id())) != 0
                || state.inputs().sideOf(Decisions.openRow(state, suggestion.source2Id())) != 1) {
            throw Decisions.refusal("A suggestion names a row of source1 and then one of source2, but rows "
                    + suggestion.source1Id() + " and " + suggestion.source2Id() + " are not that.");
        }
    }
}
