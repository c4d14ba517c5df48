package dev.tieout.reconcile.internal;

import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.SubStatus;
import org.jspecify.annotations.Nullable;

/**
 * A status and what gave it. Many rows share one.
 *
 * @param name the pass, rule or person
 * @param entry the number of the history entry that gave it; 0 for the engine
 */
public record Mark(Status status, @Nullable SubStatus subStatus, Origin origin, String name, int entry) {
    public static final Mark OPEN = new Mark(Status.OPEN, SubStatus.NOT_STARTED, Origin.ENGINE, "", 0);

    /** Who sets marks. */
    public enum Origin {
        ENGINE,
        RULE,
        PERSON
    }

    public static @Nullable SubStatus defaultSubStatus(Status status) {
        return status == Status.OPEN ? SubStatus.NOT_STARTED : status == Status.MATCHED ? SubStatus.AUTO : null;
    }

    public static String describe(Status status, @Nullable SubStatus subStatus) {
        return status.label() + (subStatus == null ? "" : " / " + subStatus.label());
    }

    /** Tells whether a match that lost rows still stands with these. Only a rule's group can, while it has both sides. */
    boolean outlivesLoss(boolean hasSource1Row, boolean hasSource2Row) {
        return origin == Origin.RULE && hasSource1Row && hasSource2Row;
    }
}
