package dev.tieout.check;

import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.spec.Require;

/** How a target must stand to its reference. */
public enum Comparison {
    /** Less than. */
    LT("less than"),
    /** Less than or equal to. */
    LTE("less than or equal to"),
    /** Equal to. */
    EQ("equal to"),
    /** Greater than or equal to. */
    GTE("greater than or equal to"),
    /** Greater than. */
    GT("greater than");

    private final String label;

    Comparison(String label) {
        this.label = label;
    }

    /**
     * Looks one up by {@code lt}, {@code lte}, {@code eq}, {@code gte} or {@code gt}, in any case.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} for any other spelling
     */
    public static Comparison of(String spelling) {
        for (Comparison comparison : values()) {
            if (comparison.name().equalsIgnoreCase(spelling)) {
                return comparison;
            }
        }
        throw Require.invalid("A comparison is lt, lte, eq, gte or gt, not '" + spelling + "'.");
    }

    /** Returns it as a message reads it, such as "less than". */
    public String label() {
        return label;
    }

    boolean holds(int order, boolean closeEnough) {
        return switch (this) {
            case LT -> order < 0;
            case LTE -> order <= 0 || closeEnough;
            case EQ -> closeEnough;
            case GTE -> order >= 0 || closeEnough;
            case GT -> order > 0;
        };
    }
}
