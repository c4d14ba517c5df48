package dev.tieout.match.internal;

import dev.tieout.match.Tolerance;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.WordColumn;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneId;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A tolerance as a range: for a reference value, the lowest and highest value that it accepts. Values are the whole
 * numbers that a {@link WordColumn} stores. The overloads on longs saturate.
 */
public interface Window {

    BigInteger low(BigInteger reference);

    BigInteger high(BigInteger reference);

    long low(long reference);

    long high(long reference);

    /** Returns the window for columns of this type and scale, or null if the tolerance does not apply to them. */
    static @Nullable Window of(Tolerance tolerance, WordColumn column, ZoneId zone) {
        if (tolerance instanceof Tolerance.Exact) {
            return new SymmetricWindow(BigDecimal.ZERO, BigInteger.ZERO, BigInteger.ZERO);
        }
        if (tolerance instanceof Tolerance.Seconds seconds) {
            return column.type().isTemporal() && column.type() != ColumnType.DATE
                    ? absolute(seconds.limit(), column)
                    : null;
        }
        if (column.type().isTemporal()) {
            Tolerance meant = tolerance instanceof Tolerance.Within within ? Tolerance.days(within.n()) : tolerance;
            return meant instanceof Tolerance.Days days ? new CalendarDays(days, column, zone) : null;
        }
        if (column.type() != ColumnType.NUMBER) {
            return null;
        }
        if (tolerance instanceof Tolerance.Within within) {
            return new SymmetricWindow(
                    BigDecimal.valueOf(within.n(), 2),
                    BigInteger.ZERO,
                    BigInteger.valueOf(within.n()).multiply(BigInteger.TEN.pow(column.scale())));
        }
        if (tolerance instanceof Tolerance.Percent percent) {
            return new SymmetricWindow(percent.percent().movePointLeft(2), BigInteger.ZERO, BigInteger.ZERO);
        }
        return tolerance instanceof Tolerance.Amount amount ? absolute(amount.limit(), column) : null;
    }

    private static Window absolute(BigDecimal limit, WordColumn column) {
        BigInteger units = limit.movePointRight(column.scale()).toBigInteger();
        return new SymmetricWindow(BigDecimal.ZERO, units, units);
    }

    /** Returns whether the value in one column lies in the window of the reference in another, aligned one. */
    default boolean holds(WordColumn values, int row, WordColumn references, int referenceRow) {
        if (values.isNarrow() && !isExtreme(values.longs()[row])) {
            long value = values.longs()[row];
            long reference = references.longs()[referenceRow];
            return low(reference) <= value && value <= high(reference);
        }
        return holds(values.unscaled(row), references.unscaled(referenceRow));
    }

    /** Returns {@link #holds} for one reference and any row, with the bounds worked out once. */
    @SuppressWarnings("ShortCircuitBoolean") // Whether a row passes is a guess for the processor.
    default IntPredicate around(WordColumn references, int referenceRow, WordColumn values) {
        if (!values.isNarrow()) {
            return row -> holds(values, row, references, referenceRow);
        }
        long[] cells = values.longs();
        long low = low(references.longs()[referenceRow]);
        long high = high(references.longs()[referenceRow]);
        return row -> isExtreme(cells[row])
                ? holds(values, row, references, referenceRow)
                : low <= cells[row] & cells[row] <= high;
    }

    default boolean holds(BigInteger value, BigInteger reference) {
        return low(reference).compareTo(value) <= 0 && value.compareTo(high(reference)) <= 0;
    }

    /** Returns whether a saturated bound could be mistaken for this value. */
    static boolean isExtreme(long value) {
        return value == Long.MIN_VALUE || value == Long.MAX_VALUE;
    }

    static long saturate(BigInteger value) {
        return value.bitLength() < Long.SIZE ? value.longValue() : value.signum() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
}
