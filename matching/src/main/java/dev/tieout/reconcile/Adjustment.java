package dev.tieout.reconcile;

/** What the difference inside a match is booked as. */
public enum Adjustment {
    /** A charge that a bank or a processor kept. */
    FEE("Fee"),
    /** A gain or a loss between currencies. */
    EXCHANGE("Exchange difference"),
    /** Rounding. */
    ROUNDING("Rounding"),
    /** An amount that is given up. */
    WRITE_OFF("Write-off");

    private final String label;

    Adjustment(String label) {
        this.label = label;
    }

    /** Returns the wording of tables and reports, such as "Write-off". */
    public String label() {
        return label;
    }
}
