package dev.tieout.publish;

import dev.tieout.table.internal.spec.Require;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Calendar days, both ends included.
 *
 * @param first in the years 1 to 9999
 * @param last no earlier than the first
 */
public record DateRange(LocalDate first, LocalDate last) {
    /** Refuses a range that ends before it starts. */
    public DateRange {
        Require.that(
                !last.isBefore(first), "A period cannot end, on " + last + ", before it starts, on " + first + ".");
        Require.that(first.getYear() >= 1 && last.getYear() <= 9999, "A period must lie in the years 1 to 9999.");
    }

    static DateRange monthOf(LocalDate day) {
        return new DateRange(day.withDayOfMonth(1), YearMonth.from(day).atEndOfMonth());
    }

    Optional<DateRange> overlap(DateRange other) {
        LocalDate from = first.isAfter(other.first) ? first : other.first;
        LocalDate to = last.isBefore(other.last) ? last : other.last;
        return to.isBefore(from) ? Optional.empty() : Optional.of(new DateRange(from, to));
    }

    /** Returns the first day of each month that it touches. */
    List<LocalDate> months() {
        return Stream.iterate(first.withDayOfMonth(1), day -> !day.isAfter(last), day -> day.plusMonths(1))
                .toList();
    }

    @Override
    public String toString() {
        return first + " to " + last;
    }
}
