package dev.tieout.close;

/** How far a close has been signed off. */
public enum CloseState {
    /** It is being worked on. */
    DRAFT("Draft"),
    /** One person has found it in order. Any change makes it a draft again. */
    PREPARED("Prepared"),
    /** A second person has approved it, and it cannot change unless it is reopened. */
    APPROVED("Approved");

    private final String label;

    CloseState(String label) {
        this.label = label;
    }

    /** Returns the wording of reports, such as "Approved". */
    public String label() {
        return label;
    }
}
