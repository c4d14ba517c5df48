package dev.tieout.reconcile.internal;

import dev.tieout.reconcile.Explanation;
import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.Status;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.TextBuilder;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.rows.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/** The table of reasons, notes and ages that goes with a reconciliation's rows. */
public final class Annotations {
    private Annotations() {}

    static ColumnTable of(ReconciliationState state) {
        List<Explanation> explanations = state.explanations();
        explanations.forEach(Explanations::count);
        return of(state, Rows.upTo(state.inputs().rowCount()), explanations);
    }

    /** Returns the table for these rows, which ascend. The explanations are those of the Open ones, in that order. */
    public static ColumnTable of(ReconciliationState state, int[] rows, List<Explanation> explanations) {
        StateArrays states = state.states().flat();
        RowIds ids = state.ids();
        List<HistoryEntry> decisions = new ArrayList<>();
        int[] decisionOfRow = Rows.filled(rows.length, -1);
        state.decisions().forEach((row, decision) -> {
            int place = Arrays.binarySearch(rows, row);
            if (place >= 0) {
                decisionOfRow[place] = decisions.size();
                decisions.add(decision.entry());
            }
        });
        TextBuilder reasons = new TextBuilder(rows.length, 0);
        TextBuilder sentences = new TextBuilder(rows.length, 0);
        for (int i = 0, explained = 0; i < rows.length; i++) {
            boolean isOpen = states.mark(rows[i]).status() == Status.OPEN;
            Explanation explanation = isOpen ? explanations.get(explained++) : null;
            reasons.add(explanation == null ? null : explanation.reason().label());
            sentences.add(explanation == null ? null : explanation.text());
        }
        Heap.reserve(20L * rows.length);
        long[] firstSeen = Arrays.stream(rows)
                .mapToLong(row -> ids.firstRun().toEpochDay() + ids.daysAfterFirstRun(row))
                .toArray();
        long today = state.session().today().toEpochDay();
        return new ColumnTable(
                List.of(
                        "ID",
                        "REASON",
                        "EXPLANATION",
                        "SET_BY",
                        "DECIDED_BY",
                        "DECIDED_AT",
                        "NOTE",
                        "FIRST_SEEN",
                        "AGE_DAYS"),
                List.of(
                        ResultRows.numbers(ids.ids(rows).ints(), 0),
                        reasons.build(),
                        sentences.build(),
                        texts(states.marks(), Mark::name)
                                .take(Arrays.stream(rows).map(states::markIndex).toArray()),
                        texts(decisions, HistoryEntry::who).take(decisionOfRow),
                        Column.of(
                                        ColumnType.TIMESTAMP_TZ,
                                        decisions.stream().map(HistoryEntry::at).toList())
                                .take(decisionOfRow),
                        texts(decisions, HistoryEntry::note).take(decisionOfRow),
                        new WordColumn(ColumnType.DATE, 0, firstSeen, rows.length, new BitSet()),
                        new WordColumn(
                                ColumnType.NUMBER,
                                0,
                                Arrays.stream(firstSeen).map(day -> today - day).toArray(),
                                rows.length,
                                new BitSet())));
    }

    private static <T> Column texts(List<T> items, Function<T, String> text) {
        return Column.of(
                ColumnType.TEXT,
                items.stream()
                        .map(text)
                        .map(value -> value.isEmpty() ? null : value)
                        .toList());
    }
}
