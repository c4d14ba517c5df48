package dev.tieout.match;

import static java.util.Objects.requireNonNull;

/**
 * A column of each source that mean the same.
 *
 * @param source1 its name in source1
 * @param source2 its name in source2
 */
public record ColumnPair(String source1, String source2) {
    /** Refuses null. */
    public ColumnPair {
        requireNonNull(source1);
        requireNonNull(source2);
    }

    /** Returns the one name, or "GROSS and TOTAL". */
    @Override
    public String toString() {
        return source1.equals(source2) ? source1 : source1 + " and " + source2;
    }
}
