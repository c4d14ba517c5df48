package dev.tieout.reconcile.internal;

import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.RefreshReport;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.rows.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Compares rows with what the history says that they were. */
final class FormerValues {
    private final ReconciliationState state;
    private final List<HistoryEntry> refreshes;
    private final Map<Integer, RelevantColumns> relevant = new HashMap<>();

    /** For a refresh and a side, the IDs of the rows that it kept which are as they were then. */
    private final Map<List<Integer>, BitSet> unchanged = new HashMap<>();

    FormerValues(ReconciliationState state) {
        this.state = state;
        this.refreshes = new ArrayList<>(state.log()
                .refreshes()
                .filter(entry -> !entry.effects().isIdle())
                .toList());
        Collections.reverse(refreshes);
    }

    /** Tells whether a present row is, in all that bears on a decision, as it was before the refresh with this entry. */
    boolean isAsAt(int entry, int id) {
        int side = state.inputs().sideOf(state.ids().row(id));
        for (HistoryEntry refresh : refreshes) {
            if (refresh.number() == entry && lacksTwin(refresh, id, side)) {
                return false;
            }
            if (refresh.number() >= entry && FormerRows.in(refresh, side).find(id) >= 0) {
                return entry > 0
                        && unchanged
                                .computeIfAbsent(List.of(refresh.number(), side), key -> compare(refresh, side))
                                .get(id);
            }
        }
        return entry > 0;
    }

    /** Compares all of a refresh's rows that have a lapsed decision at once, which settles a retyped column best. */
    private BitSet compare(HistoryEntry refresh, int side) {
        FormerRows former = FormerRows.in(refresh, side);
        int[] places = Rows.where(
                former.size(),
                i -> state.decisions().get(former.id(i)) != null && state.ids().find(former.id(i)) >= 0);
        int[] rows = Arrays.stream(places)
                .map(i -> state.ids().row(former.id(i)) - state.inputs().start(side))
                .toArray();
        List<Aligned> keys = new CommonColumns(
                        former.cells(places), Remainders.given(state, side).take(rows))
                .named(relevant.computeIfAbsent(
                        side, unused -> new RelevantColumns(state.inputs(), side, state.rules()))::bearsOnDecisions);
        BitSet ids = new BitSet();
        for (int i = 0; i < places.length; i++) {
            ids.set(former.id(places[i]), CommonColumns.areEqual(keys, i, i));
        }
        return ids;
    }

    /** Tells whether the row lost an identical one in this refresh that has not come back. */
    private boolean lacksTwin(HistoryEntry refresh, int id, int side) {
        boolean lostOne = refresh.effects().refreshReport().orElseThrow().lapsed().stream()
                .anyMatch(lapse -> lapse.cause() == RefreshReport.Cause.FEWER_COPIES
                        && lapse.rowIds().contains((long) id));
        FormerRows former = FormerRows.in(refresh, side);
        int[] absent = lostOne ? Rows.where(former.size(), i -> state.ids().find(former.id(i)) < 0) : new int[0];
        if (absent.length == 0) {
            return false;
        }
        int[] own = {state.ids().row(id) - state.inputs().start(side)};
        List<Aligned> keys = new CommonColumns(
                        former.cells(absent), state.inputs().side(side).take(own))
                .all();
        return IntStream.range(0, absent.length).anyMatch(i -> CommonColumns.areEqual(keys, i, 0));
    }
}
