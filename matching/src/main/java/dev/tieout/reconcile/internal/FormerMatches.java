package dev.tieout.reconcile.internal;

import dev.tieout.reconcile.RefreshReport;
import dev.tieout.table.internal.job.Heap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;

/** Matches that were taken apart. If exactly the rows of one are put together again, they keep its Match Id. */
final class FormerMatches {
    private final int rowCount;
    private final BitSet known = new BitSet();
    private int[] idOfRow = new int[0];
    private int[] sizes = new int[0];

    FormerMatches(int rowCount) {
        this.rowCount = rowCount;
    }

    /** Adds the matches that have an id here, for each of so many old rows. A row that is gone is -1 now. */
    void addAll(int oldRows, int lastMatchId, IntUnaryOperator matchOfOld, IntUnaryOperator rowOfOld) {
        makeRoom(lastMatchId);
        for (int old = 0; old < oldRows; old++) {
            int matchId = matchOfOld.applyAsInt(old);
            if (matchId != 0) {
                int row = rowOfOld.applyAsInt(old);
                known.set(matchId);
                sizes[matchId]++;
                if (row >= 0) {
                    idOfRow[row] = matchId;
                }
            }
        }
    }

    /** Adds a match from the history, unless a later one has its Match Id. It takes its rows from any that cannot come back. */
    void add(RefreshReport.BrokenMatch match, RowIds ids, int lastMatchId) {
        int matchId = (int) match.matchId();
        if (!known.get(matchId) && match.rowIds().stream().allMatch(id -> ids.find(id) >= 0)) {
            makeRoom(lastMatchId);
            sizes[matchId] = match.rowIds().size();
            match.rowIds().forEach(id -> idOfRow[ids.find(id)] = matchId);
        }
        known.set(matchId);
    }

    private void makeRoom(int lastMatchId) {
        if (sizes.length == 0) {
            idOfRow = Heap.ints(rowCount);
            sizes = Heap.ints(lastMatchId + 1);
        }
    }

    /** Returns, for each group, the Match Id that its rows had, or 0. */
    int[] idsOf(RowGroups groups) {
        int[] ids = new int[groups.count()];
        if (sizes.length == 0) {
            return ids;
        }
        int[] counts = new int[groups.count()];
        for (int item = 0; item < groups.rows().length; item++) {
            int group = groups.groupOfItem()[item];
            int id = idOfRow[groups.rows()[item]];
            ids[group] = counts[group]++ == 0 || ids[group] == id ? id : 0;
        }
        Arrays.setAll(ids, group -> sizes[ids[group]] == counts[group] ? ids[group] : 0);
        return ids;
    }
}
