package dev.tieout.reconcile;

/** How far a row of the first source has come along a {@link ReconciliationChain}. Later constants are further from done. */
public enum ChainState {
    /** It is Matched in both steps, and no difference on the way is unexplained. */
    COMPLETE("Complete"),
    /** It is matched within one source, as a reversal is, and so goes no further. */
    CANCELLED("Cancelled out"),
    /** It, or a row that it leads to, is a Known Exception or Resolved. */
    SET_ASIDE("Set aside"),
    /** A match on the way has a difference that nothing accounts for. */
    UNEXPLAINED("Unexplained difference"),
    /** A row that it leads to is Open in the second step. */
    OPEN_IN_SECOND("Open in the second step"),
    /** The second reconciliation lacks a row that it leads to. */
    MISSING_IN_SECOND("Missing from the second step"),
    /** It is Open in the first step, or what a part payment left of it is. */
    OPEN_IN_FIRST("Open in the first step");

    private final String label;

    ChainState(String label) {
        this.label = label;
    }

    /** Returns the wording of tables, such as "Cancelled out". */
    public String label() {
        return label;
    }
}
