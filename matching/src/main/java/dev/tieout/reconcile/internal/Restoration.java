package dev.tieout.reconcile.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.HistoryEntry.Action;
import dev.tieout.table.internal.rows.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Puts people's decisions back on rows that no longer have them. */
final class Restoration {
    private Restoration() {}

    /** A decision, with the rows for which it is still the last word. */
    record Standing(HistoryEntry entry, int[] rows) {}

    /** Returns the decisions that have not lapsed or been replaced, oldest first. A match stands only as a whole. */
    static List<Standing> standing(ReconciliationState state) {
        Map<Integer, IntList> rowsByEntry = new TreeMap<>();
        state.decisions().forEach((row, decision) -> {
            if (!decision.lapsed()) {
                rowsByEntry
                        .computeIfAbsent(decision.entry().number(), number -> new IntList())
                        .add(row);
            }
        });
        return rowsByEntry.values().stream()
                .map(rows -> new Standing(
                        requireNonNull(state.decisions().get(rows.get(0))).entry(), rows.toArray()))
                .filter(standing -> standing.entry.action() != Action.MATCH
                        || standing.rows.length == standing.entry.rowIds().size())
                .toList();
    }

    static ReconciliationState restore(ReconciliationState state) {
        Edits edits = new Edits(state);
        IntList restoredRows = new IntList();
        List<Long> restored = new ArrayList<>();
        for (Standing standing : standing(state)) {
            Mark mark = Decision.markOf(standing.entry);
            int[] displaced = Arrays.stream(standing.rows)
                    .filter(row -> !state.states().mark(row).equals(mark))
                    .toArray();
            if (displaced.length > 0) {
                edits.set(displaced, standing.entry);
                Arrays.stream(displaced).forEach(restoredRows::add);
                restored.add((long) standing.entry.number());
            }
        }
        if (restored.isEmpty()) {
            return state;
        }
        RowStates states = edits.finish();
        String detail = "Put back " + IdList.describe("decision", restored) + "." + edits.describeReopened(state.ids());
        return state.with(states, state.decisions())
                .logging(state.entry(Action.RESTORE, "", state.ids().ids(restoredRows.toArray()), null, 0, detail));
    }
}
