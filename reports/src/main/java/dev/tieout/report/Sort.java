package dev.tieout.report;

import static java.util.Objects.requireNonNull;

import dev.tieout.table.internal.text.Names;

/**
 * A column to sort by. Text sorts by code point. NULL comes last when ascending and first when descending.
 *
 * @param column its name
 * @param direction which way
 */
public record Sort(String column, Direction direction) {
    /** Which way to sort. */
    public enum Direction {
        /** Smallest first. */
        ASCENDING,
        /** Largest first. */
        DESCENDING
    }

    /** Refuses null. */
    public Sort {
        requireNonNull(column);
        requireNonNull(direction);
    }

    /** Sorts smallest first. */
    public static Sort ascending(String column) {
        return new Sort(column, Direction.ASCENDING);
    }

    /** Sorts largest first. */
    public static Sort descending(String column) {
        return new Sort(column, Direction.DESCENDING);
    }

    @Override
    public String toString() {
        return Names.quote(column) + (direction == Direction.DESCENDING ? " descending" : "");
    }
}
