package dev.tieout.reconcile;

/** More about an Open or a Matched row. The other statuses have none. */
public enum SubStatus {
    /** Open, and nobody has said more. */
    NOT_STARTED(Status.OPEN, "Not started"),
    /** Open until a source is corrected. */
    PENDING_CORRECTION(Status.OPEN, "Pending correction"),
    /** Open, and needs a closer look. */
    INVESTIGATE_FURTHER(Status.OPEN, "Investigate further"),
    /** Open, with an answer being drafted. */
    DRAFT(Status.OPEN, "Draft"),
    /** Open, and set aside. */
    ON_HOLD(Status.OPEN, "On hold"),
    /** Matched by the engine or a rule. */
    AUTO(Status.MATCHED, "Auto"),
    /** Matched by a person. */
    MANUAL(Status.MATCHED, "Manual"),
    /** Matched by a suggestion that a person accepted. */
    AI(Status.MATCHED, "AI");

    private final Status status;
    private final String label;

    SubStatus(Status status, String label) {
        this.status = status;
        this.label = label;
    }

    /** Returns the status that this belongs to. */
    public Status status() {
        return status;
    }

    /** Returns the wording of the SUB_STATUS column, such as "On hold". */
    public String label() {
        return label;
    }
}
