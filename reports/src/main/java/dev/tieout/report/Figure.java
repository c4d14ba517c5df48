package dev.tieout.report;

import static java.util.Objects.requireNonNull;

import dev.tieout.table.internal.spec.Require;
import java.util.Optional;

/**
 * What to work out for each group. As in SQL, NULLs are left out, and the sum or average of no values is NULL.
 *
 * @param kind the calculation
 * @param column what it reads; empty to count rows
 * @param name the heading of its column
 */
public record Figure(Kind kind, Optional<String> column, String name) {
    /** The calculations. */
    public enum Kind {
        /** The exact total. */
        SUM,
        /** The number of rows, or of values. */
        COUNT,
        /** The exact total over the count, rounded half away from zero at six more decimals, up to twelve. */
        AVERAGE
    }

    /** Refuses a sum or an average of nothing. */
    public Figure {
        requireNonNull(name);
        Require.that(column.isPresent() || kind == Kind.COUNT, "A sum or an average needs a column.");
    }

    /** Adds up a NUMBER or FLOAT column. */
    public static Figure sum(String column) {
        return new Figure(Kind.SUM, Optional.of(column), "Sum of " + column);
    }

    /** Counts the rows. */
    public static Figure count() {
        return new Figure(Kind.COUNT, Optional.empty(), "Count");
    }

    /** Counts the cells of a column that are not NULL. */
    public static Figure count(String column) {
        return new Figure(Kind.COUNT, Optional.of(column), "Count of " + column);
    }

    /** Averages a NUMBER or FLOAT column. */
    public static Figure average(String column) {
        return new Figure(Kind.AVERAGE, Optional.of(column), "Average of " + column);
    }

    /** Returns this figure under another heading. */
    public Figure as(String name) {
        return new Figure(kind, column, name);
    }

    @Override
    public String toString() {
        return name;
    }
}
