package dev.tieout.match;

import static java.util.Objects.requireNonNull;

import dev.tieout.table.internal.text.Names;

/**
 * One thing that two rows must agree on.
 *
 * @param source1 a column of source1
 * @param source2 a column of source2
 * @param tolerance how far their values may differ
 */
public record Condition(String source1, String source2, Tolerance tolerance) {
    /** Refuses null. */
    public Condition {
        requireNonNull(source1);
        requireNonNull(source2);
        requireNonNull(tolerance);
    }

    /** Returns whether the values must be equal. */
    public boolean isExact() {
        return tolerance instanceof Tolerance.Exact;
    }

    @Override
    public String toString() {
        return Names.quote(source1) + " = " + Names.quote(source2) + (isExact() ? "" : " " + tolerance);
    }
}
