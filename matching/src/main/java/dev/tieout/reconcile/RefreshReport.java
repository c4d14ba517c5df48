package dev.tieout.reconcile;

import dev.tieout.reconcile.internal.IdList;
import dev.tieout.table.internal.text.Wording;
import java.util.List;

/**
 * What a refresh found.
 *
 * @param added the IDs of rows not seen before
 * @param changed the IDs of tracked rows whose cells changed
 * @param removed the IDs of rows that are gone
 * @param repeatedKeys the tracking keys that several rows share, and which therefore identify none
 * @param lapsed the decisions that were not put back
 */
public record RefreshReport(
        List<Long> added, List<Long> changed, List<Long> removed, List<String> repeatedKeys, List<Lapse> lapsed) {
    /** Why a decision lapsed. */
    public enum Cause {
        /** A row is no longer there. */
        ROW_GONE("a row is gone"),
        /** A row's cells changed. */
        ROW_CHANGED("a row changed"),
        /** There are fewer identical rows, and nothing tells which one went. */
        FEWER_COPIES("there are fewer identical rows"),
        /** A row that was left Open has a new match. */
        NOW_MATCHED("a row has a new match");

        private final String phrase;

        Cause(String phrase) {
            this.phrase = phrase;
        }
    }

    /**
     * A decision that no longer holds for some rows.
     *
     * @param decision the entry that made it
     * @param rowIds the rows that it no longer covers
     * @param cause why
     */
    public record Lapse(HistoryEntry decision, List<Long> rowIds, Cause cause) {
        @Override
        public String toString() {
            return "Decision " + decision.number() + " lapsed for " + IdList.describe("row", rowIds) + ": "
                    + cause.phrase + ".";
        }
    }

    @Override
    public String toString() {
        return "Refreshed: " + Wording.count(added.size(), "row") + " added, " + Wording.count(changed.size())
                + " changed, " + Wording.count(removed.size()) + " removed."
                + (lapsed.isEmpty() ? "" : " " + Wording.count(lapsed.size(), "decision") + " lapsed.")
                + (repeatedKeys.isEmpty() ? "" : " Repeated tracking keys: " + IdList.first(repeatedKeys) + ".");
    }
}
