package dev.tieout.dialect;

import dev.tieout.table.ColumnType;
import java.util.Map;

/**
 * Two columns as SQL expressions of one type, which a database compares as Tieout compares the fetched cells. Where
 * neither is NULL, they are equal exactly if Tieout finds the cells equal. Cells that Tieout finds equal are NULL on both
 * sides or on neither, so a key is left to Tieout whole or not at all.
 *
 * @param first the first column's expression
 * @param second the second column's
 */
public record ExactKey(SqlPart first, SqlPart second) {
    /** Below 10^15, doubles hold every whole number, and no two decimals of 15 digits share a double. */
    private static final int DIGITS_IN_A_DOUBLE = 15;

    private static final int FEWEST_DECIMALS = 4;
    private static final int MOST_DECIMALS = 8;

    /** Returns the key of two columns whose types Tieout compares. */
    public static ExactKey of(SqlColumn first, SqlColumn second, SqlWriter writer) {
        return new ExactKey(toward(first, second, writer), toward(second, first, writer));
    }

    /** Returns a key that is always NULL, and so leaves every row to Tieout. */
    public static ExactKey none() {
        SqlPart nothing = SqlPart.of("CAST(NULL AS INTEGER)");
        return new ExactKey(nothing, nothing);
    }

    private static SqlPart toward(SqlColumn own, SqlColumn other, SqlWriter writer) {
        if (own.type() == other.type()) {
            // A union would take the larger scale, at which the other side's 38 digits may not fit.
            return own.type() == ColumnType.NUMBER && writer.hasBoundedDecimals() && own.scale() > other.scale()
                    ? decimal(ifExactAt(other.scale(), own.sql(), writer), 38, other.scale())
                    : writer.finiteValue(own);
        }
        if (own.type().isNumeric() && other.type().isNumeric()) {
            int decimals = Math.max(FEWEST_DECIMALS, Math.max(own.scale(), other.scale()));
            return units(own, Math.min(MOST_DECIMALS, decimals), writer);
        }
        return switch (own.type()) {
            case NUMBER -> writer.digits(ifExactAt(0, writer.decimal(own), writer));
            case DATE -> writer.midnightOf(writer.finiteValue(own));
            case TEXT, FLOAT, BOOLEAN, TIMESTAMP_NTZ, TIMESTAMP_TZ -> writer.finiteValue(own);
        };
    }

    /**
     * Returns a NUMBER or FLOAT as a whole count of 10^-decimals, or NULL unless it is one of 15 digits at most. A FLOAT is
     * one if dividing the count gives it back: both operands are exact, and IEEE division rounds correctly. So nothing
     * rests on how a database casts between decimals and doubles.
     */
    private static SqlPart units(SqlColumn column, int decimals, SqlWriter writer) {
        boolean isFloat = column.type() == ColumnType.FLOAT;
        SqlPart value = isFloat ? writer.exactValue(column) : writer.decimal(column);
        SqlPart small = SqlPart.of(
                "CASE WHEN ABS({}) < {} THEN {} END", value, powerOfTen(DIGITS_IN_A_DOUBLE - decimals), value);
        SqlPart count = isFloat
                ? SqlPart.of(
                        "CASE WHEN ROUND({x} * {unit}) / {unit} = {x} THEN ROUND({x} * {unit}) END",
                        Map.of("x", small, "unit", powerOfTen(decimals)))
                : SqlPart.of(
                        "{} * {}", decimal(ifExactAt(decimals, small, writer), 18, decimals), powerOfTen(decimals));
        return SqlPart.of("CAST({} AS BIGINT)", count);
    }

    private static SqlPart ifExactAt(int scale, SqlPart decimal, SqlWriter writer) {
        return SqlPart.of("CASE WHEN {} = {} THEN {} END", decimal, writer.truncate(decimal, scale), decimal);
    }

    private static SqlPart decimal(SqlPart value, int precision, int scale) {
        return SqlPart.of("CAST({} AS DECIMAL({}, {}))", value, SqlPart.number(precision), SqlPart.number(scale));
    }

    private static SqlPart powerOfTen(int exponent) {
        return SqlPart.of("1" + "0".repeat(exponent));
    }
}
