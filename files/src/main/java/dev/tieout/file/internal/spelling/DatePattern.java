package dev.tieout.file.internal.spelling;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A date format that the user gave.
 *
 * @param isSelfEvident whether it names the month or starts with the full year, and so may stand beside any order
 */
public record DatePattern(DateTimeFormatter formatter, DateOrder order, boolean isSelfEvident) {
    public static DatePattern of(String pattern) {
        try {
            DateTimeFormatter formatter = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(Locale.ENGLISH)
                    .withResolverStyle(ResolverStyle.STRICT);
            LocalDate.from(formatter.parse(formatter.format(ZonedDateTime.of(2026, 3, 4, 5, 6, 7, 0, ZoneOffset.UTC))));
            String parts = pattern.replaceAll("'[^']*'|[^dMyu]", "");
            DateOrder order = parts.startsWith("d")
                    ? DateOrder.DAY_FIRST
                    : parts.startsWith("M") ? DateOrder.MONTH_FIRST : DateOrder.YEAR_FIRST;
            return new DatePattern(formatter, order, parts.matches("[yu]{4}.*|.*MMM.*"));
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new TieoutException(
                    Code.INVALID_ARGUMENT,
                    "\"" + pattern + "\" is not a date format. Write the day as dd, the month as MM and the year as"
                            + " yyyy, as in dd/MM/yyyy or yyyy-MM-dd HH:mm.",
                    e);
        }
    }

    @Nullable
    public SpelledDate read(String text) {
        if (formatter.parseUnresolved(text, new ParsePosition(0)) == null) {
            return null;
        }
        try {
            TemporalAccessor parsed = formatter.parse(text);
            ZoneOffset offset = parsed.query(TemporalQueries.zone()) == null
                    ? null
                    : ZonedDateTime.from(parsed).getOffset();
            LocalDate date = LocalDate.from(parsed);
            SpelledDay day =
                    isSelfEvident ? SpelledDay.inEveryOrder(date, false) : new SpelledDay(Map.of(order, date), false);
            return new SpelledDate(day, parsed.query(TemporalQueries.localTime()), offset);
        } catch (DateTimeException e) {
            return null;
        }
    }
}
