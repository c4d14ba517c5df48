package dev.tieout.embedded.internal.expr;

import dev.tieout.table.ColumnType;

/**
 * A Snowflake type. In DuckDB a NUMBER is a DECIMAL of the same scale, and a timestamp is a HUGEINT of nanoseconds since
 * 1970, because no timestamp of DuckDB's holds both nanoseconds and the year 9999.
 *
 * @param precision for a NUMBER, a bound on its digits; a tight one keeps arithmetic in 64 bits
 */
public record Type(Kind kind, int precision, int scale) {
    public static final int MAX_DIGITS = 38;
    /** The most digits that DuckDB keeps in 64 bits. */
    public static final int NARROW_DIGITS = 18;

    public static final Type NULL = of(Kind.NULL);
    public static final Type FLOAT = of(Kind.FLOAT);
    public static final Type TEXT = of(Kind.TEXT);
    public static final Type BOOLEAN = of(Kind.BOOLEAN);
    public static final Type DATE = of(Kind.DATE);
    public static final Type NTZ = of(Kind.TIMESTAMP_NTZ);
    public static final Type LTZ = of(Kind.TIMESTAMP_LTZ);
    public static final Type TZ = of(Kind.TIMESTAMP_TZ);
    /** A count, a position or a part of a date. */
    public static final Type COUNT = number(NARROW_DIGITS, 0);

    public enum Kind {
        /** The type of a bare NULL. */
        NULL,
        TEXT,
        NUMBER,
        FLOAT,
        BOOLEAN,
        DATE,
        TIMESTAMP_NTZ,
        /** An instant, which is shown in the session's zone. */
        TIMESTAMP_LTZ,
        /** An instant with an offset of its own: see {@link Expr#wallClock()}. */
        TIMESTAMP_TZ
    }

    private static Type of(Kind kind) {
        return new Type(kind, 0, 0);
    }

    /** Returns a NUMBER, with its precision brought within Snowflake's bounds. */
    public static Type number(int precision, int scale) {
        return new Type(Kind.NUMBER, Math.min(MAX_DIGITS, Math.max(precision, Math.max(1, scale))), scale);
    }

    /** Tells whether a NUMBER can have so many digits before and after its point. */
    public static boolean holds(int leading, int scale) {
        return leading + scale <= MAX_DIGITS && scale < MAX_DIGITS;
    }

    /** Returns the type that holds a column's values. A NUMBER gets every digit, and no fraction. */
    public static Type of(ColumnType type) {
        return switch (type) {
            case TEXT -> TEXT;
            case NUMBER -> number(MAX_DIGITS, 0);
            case FLOAT -> FLOAT;
            case DATE -> DATE;
            case TIMESTAMP_NTZ -> NTZ;
            case TIMESTAMP_TZ -> LTZ;
            case BOOLEAN -> BOOLEAN;
        };
    }

    public ColumnType columnType() {
        return switch (kind) {
            case NULL, TEXT -> ColumnType.TEXT;
            case NUMBER -> ColumnType.NUMBER;
            case FLOAT -> ColumnType.FLOAT;
            case BOOLEAN -> ColumnType.BOOLEAN;
            case DATE -> ColumnType.DATE;
            case TIMESTAMP_NTZ -> ColumnType.TIMESTAMP_NTZ;
            case TIMESTAMP_LTZ, TIMESTAMP_TZ -> ColumnType.TIMESTAMP_TZ;
        };
    }

    /** Returns the digits before the decimal point. */
    public int leading() {
        return precision - scale;
    }

    public boolean is(Kind other) {
        return kind == other;
    }

    public boolean isNumeric() {
        return kind == Kind.NUMBER || kind == Kind.FLOAT;
    }

    public boolean isTimestamp() {
        return switch (kind) {
            case TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> true;
            case NULL, TEXT, NUMBER, FLOAT, BOOLEAN, DATE -> false;
        };
    }

    /** Where two types meet, the one of higher rank wins, if they can meet at all. */
    int rank() {
        return switch (kind) {
            case NULL -> 0;
            case TEXT -> 1;
            case NUMBER -> 2;
            case FLOAT -> 3;
            case BOOLEAN -> 4;
            case DATE -> 5;
            case TIMESTAMP_NTZ -> 6;
            case TIMESTAMP_LTZ -> 7;
            case TIMESTAMP_TZ -> 8;
        };
    }

    public boolean isTemporal() {
        return kind == Kind.DATE || isTimestamp();
    }

    /** Returns DuckDB's name for the type that holds it. */
    public String sql() {
        return switch (kind) {
            case NULL, TEXT -> "VARCHAR";
            case NUMBER -> "DECIMAL(" + precision + "," + scale + ")";
            case FLOAT -> "DOUBLE";
            case BOOLEAN -> "BOOLEAN";
            case DATE -> "DATE";
            case TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> "HUGEINT";
        };
    }

    @Override
    public String toString() {
        return kind == Kind.TEXT ? "VARCHAR" : kind.name();
    }
}
