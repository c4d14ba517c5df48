package dev.tieout.reconcile.internal;

import dev.tieout.match.MatchSpec;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.SubStatus;
import dev.tieout.reconcile.internal.Snapshot.Origin;
import org.jspecify.annotations.Nullable;

/**
 * A status and what gave it. Many rows share one.
 *
 * @param name the pass, rule or person
 * @param entry the number of the history entry that gave it; 0 for the engine
 * @param rule the rule as it was then, if a rule gave it
 */
public record Mark(
        Status status,
        @Nullable SubStatus subStatus,
        Origin origin,
        String name,
        int entry,
        @Nullable Rule rule) {
    static final Mark OPEN = new Mark(Status.OPEN, SubStatus.NOT_STARTED, Origin.ENGINE, "", 0, null);

    static Mark ofPass(MatchSpec spec, int pass) {
        return new Mark(Status.MATCHED, SubStatus.AUTO, Origin.ENGINE, spec.passName(pass), 0, null);
    }

    /** A row that agrees with a key which the other source lacks has no partner, and so can have no Match Id. */
    static Mark ofRowAlone(MatchSpec spec, int pass) {
        return new Mark(Status.RESOLVED, null, Origin.ENGINE, spec.passName(pass), 0, null);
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

    /** Tells whether somebody wants the row Open. A person who only reopens it leaves it free for other partners. */
    boolean isHold() {
        return status == Status.OPEN && (origin == Origin.RULE || subStatus != SubStatus.NOT_STARTED);
    }

    boolean isSetAside() {
        return status == Status.KNOWN_EXCEPTION || status == Status.RESOLVED;
    }

    boolean isOf(Rule candidate) {
        return origin == Origin.RULE && name.equals(candidate.name());
    }

    boolean hasStatusOf(Mark other) {
        return status == other.status && subStatus == other.subStatus;
    }
}
