package dev.tieout.reconcile.internal;

import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * What passes and rules must not put together, because a person parted it or somebody put it on hold.
 *
 * @param fresh the rows that are new or have changed. A person has not seen a match that has one.
 * @param stirred those, and the rows that have just lost their status. A row on hold waits for one of them.
 */
record MatchLimits(BitSet fresh, BitSet stirred, FormerMatches former) {
    /** Returns the rows on whose account some of these groups cannot be matches. */
    BitSet objections(RowGroups groups, ReconciliationState state, boolean mindsHolds) {
        BitSet objections = new BitSet();
        if (mindsHolds) {
            BitSet withStirredRow = groups.having(stirred::get);
            StateArrays states = state.states().flat();
            for (int item = 0; item < groups.rows().length; item++) {
                int row = groups.rows()[item];
                if (states.mark(row).isHold() && !withStirredRow.get(groups.groupOfItem()[item])) {
                    objections.set(row);
                }
            }
        }
        if (!state.decisions().isEmpty()) {
            addPartings(groups, state, objections);
        }
        return objections;
    }

    private void addPartings(RowGroups groups, ReconciliationState state, BitSet objections) {
        BitSet withFreshRow = groups.having(fresh::get);
        int[] formerIds = former.idsOf(groups);
        // The rows of one match share their list.
        IdentityHashMap<List<Long>, Integer> commonGroups = new IdentityHashMap<>();
        state.decisions().forEach((id, decision) -> {
            int row = state.ids().find(id);
            if (row >= 0 && !decision.rejected().isEmpty() && groups.groupOf(row) >= 0) {
                int group =
                        commonGroups.computeIfAbsent(decision.rejected(), ids -> commonGroup(ids, groups, state.ids()));
                // A match that has stood since the parting was made with a fresh row.
                if (group >= 0 && !withFreshRow.get(group) && formerIds[group] == 0) {
                    objections.set(row);
                }
            }
        });
    }

    private static int commonGroup(List<Long> ids, RowGroups groups, RowIds rowIds) {
        int[] found = ids.stream()
                .mapToInt(rowIds::find)
                .map(groups::groupOf)
                .distinct()
                .limit(2)
                .toArray();
        return found.length == 1 ? found[0] : -1;
    }
}
