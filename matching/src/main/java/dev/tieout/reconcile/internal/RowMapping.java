package dev.tieout.reconcile.internal;

import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The rows before and after a refresh, both numbered through, and which is which. */
final class RowMapping {
    final int[] oldOfNew;
    final int[] newOfOld;
    final BitSet changed = new BitSet();
    final BitSet fewerCopies = new BitSet();
    final List<String> repeatedKeys = new ArrayList<>();

    RowMapping(Inputs old, Inputs fresh, Refresher.Plan plan, Job job) {
        oldOfNew = Rows.filled(fresh.rowCount(), -1);
        newOfOld = Rows.filled(old.rowCount(), -1);
        for (int side = 0; side < 2; side++) {
            Recognition found = new Recognition(old.side(side), fresh.side(side), job);
            List<String> tracking = side == 0 ? plan.leftTracking() : plan.rightTracking();
            if (!tracking.isEmpty()) {
                found.track(tracking, "source" + (side + 1));
            }
            int oldStart = old.start(side);
            for (int row = 0; row < found.oldOfNew.length; row++) {
                if (found.oldOfNew[row] >= 0) {
                    oldOfNew[fresh.start(side) + row] = oldStart + found.oldOfNew[row];
                    newOfOld[oldStart + found.oldOfNew[row]] = fresh.start(side) + row;
                }
            }
            found.changed.stream().forEach(row -> changed.set(oldStart + row));
            found.fewerCopies.stream().forEach(row -> fewerCopies.set(oldStart + row));
            repeatedKeys.addAll(found.repeatedKeys);
        }
    }

    /** Lets known rows keep their ID and first day, and gives the others new ones. */
    RowIds ids(RowIds old, LocalDate today) {
        int[] ids = new int[oldOfNew.length];
        int[] days = new int[oldOfNew.length];
        int daysNow = (int) ChronoUnit.DAYS.between(old.firstRun(), today);
        int lastId = old.lastId();
        for (int row = 0; row < ids.length; row++) {
            lastId = Math.addExact(lastId, oldOfNew[row] < 0 ? 1 : 0);
            ids[row] = oldOfNew[row] < 0 ? lastId : old.id(oldOfNew[row]);
            days[row] = oldOfNew[row] < 0 ? daysNow : old.daysAfterFirstRun(oldOfNew[row]);
        }
        return new RowIds(ids, lastId, old.firstRun(), days);
    }

    /** Renumbers the engine's new matches: one with exactly the rows of an earlier engine match keeps its Match Id. */
    RowStates renumber(RowStates before, RowStates matched, int leftCount, Job job) {
        StateArrays old = before.flat();
        int[] oldSizes = new int[before.lastMatchId() + 1];
        for (int row = 0; row < old.rowCount(); row++) {
            oldSizes[old.matchId(row)]++;
        }
        StateArrays fresh = matched.flat();
        int[] matchIds = fresh.copyOfMatchIds();
        int[] sizes = new int[matched.lastMatchId() + 1];
        int[] newIds = new int[sizes.length];
        for (int row = 0; row < matchIds.length; row++) {
            int was = oldOfNew[row];
            int oldId = was >= 0 && old.mark(was).origin() == Mark.Origin.ENGINE ? old.matchId(was) : 0;
            int match = matchIds[row];
            newIds[match] = sizes[match]++ == 0 || newIds[match] == oldId ? oldId : 0;
        }
        int last = before.lastMatchId();
        newIds[0] = 0;
        for (int match = 1; match < newIds.length; match++) {
            if (newIds[match] == 0 || oldSizes[newIds[match]] != sizes[match]) {
                last = Math.addExact(last, 1);
                newIds[match] = last;
            }
        }
        return new RowStates(
                new StateArrays(Rows.pick(newIds, matchIds), fresh.copyOfMarkIndexes(), fresh.marks()),
                leftCount,
                last,
                job);
    }
}
