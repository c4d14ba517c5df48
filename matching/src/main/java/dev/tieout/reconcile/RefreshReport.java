package dev.tieout.reconcile;

import dev.tieout.table.Table;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.text.Wording;
import java.util.List;

/**
 * What a refresh or a rematch found.
 *
 * @param added the IDs of rows not seen before
 * @param changed the IDs of tracked rows whose cells changed
 * @param removed the IDs of rows that are gone
 * @param repeatedKeys the tracking keys that several rows share, and which therefore identify none
 * @param lapsed the decisions that ended
 * @param returned the IDs of rows that an earlier refresh removed, and that are back
 * @param brokenMatches the matches that are no more
 * @param formerSource1 source1's changed and removed rows as they were, by ID: ID, FIRST_SEEN and, if there are any such
 *     rows, the source's columns
 * @param formerSource2 the same of source2
 */
public record RefreshReport(
        List<Long> added,
        List<Long> changed,
        List<Long> removed,
        List<String> repeatedKeys,
        List<Lapse> lapsed,
        List<Long> returned,
        List<BrokenMatch> brokenMatches,
        Table formerSource1,
        Table formerSource2) {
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
            return "Decision " + decision.number() + " lapsed for " + Wording.some("row", rowIds) + ": " + cause.phrase
                    + ".";
        }
    }

    /**
     * A match that ended.
     *
     * @param matchId what it was called
     * @param rowIds the rows that it had
     */
    public record BrokenMatch(long matchId, List<Long> rowIds) {
        @Override
        public String toString() {
            return "Match Id " + matchId + " of " + Wording.some("row", rowIds);
        }
    }

    @Override
    public String toString() {
        return "Refreshed: " + Wording.count(added.size(), "row") + " added, " + Wording.count(changed.size())
                + " changed, " + Wording.count(removed.size()) + " removed"
                + (returned.isEmpty() ? "." : ", " + Wording.count(returned.size()) + " back again.")
                + (lapsed.isEmpty() ? "" : " " + Wording.count(lapsed.size(), "decision") + " lapsed.")
                + (brokenMatches.isEmpty()
                        ? ""
                        : " It broke "
                                + Wording.some(
                                        "Match Id",
                                        Lists.lazy(
                                                brokenMatches.size(),
                                                i -> brokenMatches.get(i).matchId()))
                                + ".")
                + (repeatedKeys.isEmpty() ? "" : " Repeated tracking keys: " + Wording.first(repeatedKeys) + ".");
    }
}
