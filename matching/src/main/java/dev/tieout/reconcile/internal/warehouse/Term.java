package dev.tieout.reconcile.internal.warehouse;

import dev.tieout.source.Dialect;
import dev.tieout.table.ColumnType;

/**
 * A column in SQL, with the expressions that make a database compare it as Tieout does.
 *
 * @param scale a NUMBER's declared decimals. PostgreSQL may give more.
 */
record Term(String sql, ColumnType type, int scale, Dialect dialect) {
    /** Below 10^15, doubles hold every whole number, and no two decimals of 15 digits share a double. */
    private static final int DIGITS_IN_A_DOUBLE = 15;

    /**
     * Returns the value that a plain fetch would give, in a form that is equal only to the same value.
     *
     * <p>PostgreSQL's CONCAT writes any type as it goes over the wire, where a cast to text drops the padding of char(n).
     * A real goes through its digits, as it does on the wire, because widening it would invent more.
     */
    String value() {
        return switch (type) {
            case TEXT ->
                with(isPostgres() ? "(CASE WHEN NUM_NULLS(@) = 0 THEN CONCAT(@) END COLLATE \"C\")" : "COLLATE(@, '')");
            // Adding zero turns -0.0 into 0.0.
            case FLOAT -> with(isPostgres() ? "CAST(CAST(@ AS TEXT) AS DOUBLE PRECISION)" : "(@ + 0)");
            default -> sql;
        };
    }

    /** Returns what sorts a {@link #value()} of this type in Tieout's order, whatever the database's encoding. */
    String ascending(String value) {
        return (isPostgres() && type == ColumnType.TEXT ? "CONVERT_TO(" + value + ", 'UTF8')" : value)
                + " ASC NULLS LAST";
    }

    /** Returns the value, or NULL for NaN and the infinities. Both databases put NaN above every number. */
    String finite() {
        if (type == ColumnType.FLOAT) {
            return when(with("ABS(@) < CAST('inf' AS DOUBLE PRECISION)"), value());
        }
        if (isPostgres() && type == ColumnType.NUMBER) {
            return when(with("@ - @ = 0"), sql);
        }
        return isPostgres() && type.isTemporal() ? when(with("ISFINITE(@)"), sql) : value();
    }

    /** Returns a NUMBER at a smaller scale, or NULL where that would change it. */
    String atScale(int decimals) {
        return cast(when(with("@ = TRUNC(@, " + decimals + ")"), sql), "DECIMAL(38, " + decimals + ")");
    }

    /** Returns a whole NUMBER's digits, or NULL for any other. */
    String digits() {
        return isPostgres()
                ? "(" + when(decimal() + " = TRUNC(" + decimal() + ")", cast("TRUNC(" + decimal() + ")", "TEXT"))
                        + " COLLATE \"C\")"
                : cast(atScale(0), "VARCHAR");
    }

    String midnight() {
        return cast(finite(), isPostgres() ? "TIMESTAMP" : "TIMESTAMP_NTZ");
    }

    /**
     * Returns a NUMBER or FLOAT as a whole count of 10^-decimals, or NULL unless it is one of 15 digits at most. A FLOAT is
     * one if dividing the count gives it back: both operands are exact, and IEEE division rounds correctly. So nothing
     * rests on how a database casts between decimals and doubles.
     */
    String units(int decimals) {
        String unit = "1" + "0".repeat(decimals);
        String limit = "1" + "0".repeat(DIGITS_IN_A_DOUBLE - decimals);
        String value = type == ColumnType.FLOAT ? value() : decimal();
        String small = when("ABS(" + value + ") < " + limit, value);
        String count = type == ColumnType.FLOAT
                ? when(
                        "ROUND(" + small + " * " + unit + ") / " + unit + " = " + small,
                        "ROUND(" + small + " * " + unit + ")")
                : cast(
                                when(small + " = TRUNC(" + small + ", " + decimals + ")", small),
                                "DECIMAL(18, " + decimals + ")")
                        + " * " + unit;
        return cast(count, "BIGINT");
    }

    /** PostgreSQL would round an integer as a double. */
    private String decimal() {
        return isPostgres() ? cast(finite(), "NUMERIC") : sql;
    }

    boolean isPostgres() {
        return dialect == Dialect.POSTGRESQL;
    }

    private String with(String template) {
        return template.replace("@", sql);
    }

    private static String when(String condition, String value) {
        return "CASE WHEN " + condition + " THEN " + value + " END";
    }

    private static String cast(String value, String type) {
        return "CAST(" + value + " AS " + type + ")";
    }
}
