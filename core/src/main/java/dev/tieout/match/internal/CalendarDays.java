package dev.tieout.match.internal;

import dev.tieout.match.Tolerance;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.WordBuilder;
import dev.tieout.table.internal.column.WordColumn;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** A window of whole calendar days around a date or timestamp. */
final class CalendarDays implements Window {
    private static final long FIRST_DAY = LocalDate.MIN.toEpochDay() + 2;
    private static final long LAST_DAY = LocalDate.MAX.toEpochDay() - 2;

    private final Tolerance.Days days;
    private final boolean isDate;
    private final long unitsPerSecond;
    private final @Nullable ZoneId zone;

    CalendarDays(Tolerance.Days days, WordColumn column, ZoneId zone) {
        this.days = days;
        this.isDate = column.type() == ColumnType.DATE;
        this.unitsPerSecond = WordBuilder.powerOfTen(column.scale());
        this.zone = column.type() == ColumnType.TIMESTAMP_TZ && !zone.equals(ZoneOffset.UTC) ? zone : null;
    }

    @Override
    public BigInteger low(BigInteger reference) {
        return units(startOfDay(second(reference), -(long) days.to()));
    }

    @Override
    public BigInteger high(BigInteger reference) {
        return units(startOfDay(second(reference), 1L - days.from())).subtract(BigInteger.ONE);
    }

    @Override
    public long low(long reference) {
        return saturatedUnits(startOfDay(Math.floorDiv(reference, unitsPerSecond), -(long) days.to()), 0);
    }

    @Override
    public long high(long reference) {
        return saturatedUnits(startOfDay(Math.floorDiv(reference, unitsPerSecond), 1L - days.from()), -1);
    }

    /** Returns the first second of the day that comes so many days after this second's. A date counts in days. */
    private long startOfDay(long second, long daysLater) {
        if (isDate) {
            return second + daysLater;
        }
        int offset = zone == null
                ? 0
                : zone.getRules().getOffset(Instant.ofEpochSecond(second)).getTotalSeconds();
        long day = Math.floorDiv(second + offset, WordColumn.SECONDS_PER_DAY) + daysLater;
        return zone == null || day < FIRST_DAY || day > LAST_DAY
                ? day * WordColumn.SECONDS_PER_DAY
                : LocalDate.ofEpochDay(day).atStartOfDay(zone).toEpochSecond();
    }

    private long second(BigInteger units) {
        BigInteger unit = BigInteger.valueOf(unitsPerSecond);
        return units.subtract(units.mod(unit)).divide(unit).longValueExact();
    }

    private BigInteger units(long second) {
        return BigInteger.valueOf(second).multiply(BigInteger.valueOf(unitsPerSecond));
    }

    private long saturatedUnits(long second, int adjustment) {
        if (Math.abs(second) <= Long.MAX_VALUE / unitsPerSecond) {
            return second * unitsPerSecond + adjustment;
        }
        return second < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
}
