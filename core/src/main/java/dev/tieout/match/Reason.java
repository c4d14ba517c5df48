package dev.tieout.match;

/** Why a row is Open. */
public enum Reason {
    /** A column that it is matched on is NULL, NaN or infinite. */
    NULL_KEY("Null key"),
    /** A row of the other source meets every condition, but a twin of this row is Matched. */
    SURPLUS_DUPLICATE("Surplus duplicate"),
    /** An Open row of the other source is too far away on a tolerance, or the totals of its key are. */
    OUTSIDE_TOLERANCE("Outside tolerance"),
    /** An Open row of the other source meets every condition but one, which asks for equal values or finds a NULL. */
    FIELD_DIFFERS("One field differs"),
    /** Nothing comes close. */
    NO_COUNTERPART("No counterpart"),
    /** A pass that takes only sole candidates, or only one set of rows, found several. */
    AMBIGUOUS("Several candidates"),
    /** The subset search for its key ran out of steps. */
    SEARCH_EXHAUSTED("Search budget used up"),
    /** It has a counterpart that is Open too, as after a match was undone. */
    REOPENED("Counterpart is Open"),
    /** A row of the other source meets every condition, but is a Known Exception or Resolved. */
    SET_ASIDE("Counterpart is set aside"),
    /** A row of the other source meets every condition, but is Matched with a row that differs from this one. */
    TAKEN("Counterpart is taken"),
    /** It is part of a set that adds up, but so many sets could have that this proves too little. */
    CHANCE("Could be chance");

    private final String label;

    Reason(String label) {
        this.label = label;
    }

    /** Returns the wording of reports, such as "No counterpart". */
    public String label() {
        return label;
    }
}
