package dev.tieout.close;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * One step in the life of a close. What happened to its rows is in its reconciliation's history.
 *
 * @param at when
 * @param who the person, or empty
 * @param kind what sort of step
 * @param detail what happened, as a sentence, with any reason
 */
public record CloseEvent(Instant at, String who, Kind kind, String detail) {
    /** The sorts of step. */
    public enum Kind {
        /** The period was started. */
        STARTED,
        /** Balances or the rows brought forward were set, or a prepared close was changed. */
        CHANGED,
        /** It was prepared. */
        PREPARED,
        /** It was approved. */
        APPROVED,
        /** An approved close was made a draft again. */
        REOPENED,
        /** Someone confirmed that a change to the period before leaves this one as it is. */
        LOOKED_AGAIN
    }

    @Override
    public String toString() {
        return at.truncatedTo(ChronoUnit.SECONDS) + (who.isEmpty() ? "" : " " + who) + ": " + detail;
    }
}
