package dev.tieout.reconcile;

import dev.tieout.table.internal.rows.Rows;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One change to a reconciliation.
 *
 * @param number its place in the history, from 1
 * @param at when it was made
 * @param who the name given to {@link Reconciliation#by}, or empty
 * @param action what kind of change it was
 * @param rule the rule's name, or empty
 * @param rowIds the rows that it was aimed at, and then any that it reopened; empty for the first run
 * @param status the status that it gave them, if it gave all the same one
 * @param subStatus the sub-status that it gave them
 * @param matchId the match that it made, undid or adjusted
 * @param note the reason given to {@link Reconciliation#by}, or empty
 * @param detail what happened, as a sentence
 * @param effects the matches that it broke, and what a refresh found or an adjustment booked
 */
public record HistoryEntry(
        int number,
        Instant at,
        String who,
        Action action,
        String rule,
        List<Long> rowIds,
        Optional<Status> status,
        Optional<SubStatus> subStatus,
        OptionalLong matchId,
        String note,
        String detail,
        Effects effects) {
    /** The kinds of change. */
    public enum Action {
        /** The first matching. */
        RUN,
        /** A person matched rows, or accepted a suggestion. */
        MATCH,
        /** A person undid a match. */
        UNDO,
        /** A person set a status. */
        MARK,
        /** A rule ran. */
        RULE,
        /** Decisions that rules had displaced were put back. */
        RESTORE,
        /** New rows were taken and matched. */
        REFRESH,
        /** A refresh ended a decision. */
        LAPSE,

        /** A person said what a match's difference is, or took that back. */
        ADJUST,
        /** A person left a note on rows. */
        COMMENT,
        /** All automatic matches were made afresh. */
        REMATCH,
        /** A rule will no longer run in a refresh. */
        FORGET_RULE,
        /** Rows were assigned to someone. */
        ASSIGN,
        /** A person rejected a suggestion. */
        REJECT;

        /** Returns whether this only says something about rows, and changes nothing that a decision could rest on. */
        public boolean isRemark() {
            return this == COMMENT || this == ASSIGN || this == REJECT;
        }

        /** Returns whether this is a person's decision about particular rows. */
        public boolean isDecision() {
            return this == MATCH || this == UNDO || this == MARK;
        }
    }

    /** Copies the list. */
    public HistoryEntry {
        rowIds = Rows.asIds(Rows.ofIds(rowIds));
    }

    /** Returns the same entry with other effects, which must reopen the same rows. */
    public HistoryEntry with(Effects newEffects) {
        return new HistoryEntry(
                number, at, who, action, rule, rowIds, status, subStatus, matchId, note, detail, newEffects);
    }

    /** Returns the {@link #rowIds()} less those that it only reopened. These are the rows that got its status and its note. */
    public List<Long> aimedAt() {
        return effects.reopened().isEmpty()
                ? rowIds
                : rowIds.subList(0, rowIds.size() - effects.reopened().size());
    }

    @Override
    public String toString() {
        return number + ". " + at.truncatedTo(ChronoUnit.SECONDS) + (who.isEmpty() ? "" : " " + who) + ": " + detail
                + (matchId.isPresent() ? " Match Id " + matchId.getAsLong() + "." : "")
                + (note.isEmpty() ? "" : " (" + note + ")");
    }
}
