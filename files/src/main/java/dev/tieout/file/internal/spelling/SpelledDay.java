package dev.tieout.file.internal.spelling;

import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.time.format.TextStyle;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The day that a text means under each order of its parts that can be meant. Never empty. */
record SpelledDay(Map<DateOrder, LocalDate> readings, boolean hasShortYear) {
    static final int FIRST_YEAR_OF_WINDOW = 1970;

    private static final String PART = "(\\d{1,4}|\\p{L}{3,10})(?:st|nd|rd|th)?";
    private static final String GAP = "(\\h*[-/.,年月년월]\\h*|\\h+(?:de )?)";
    private static final Pattern PARTS = Pattern.compile(
            "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\\h+)?" + PART + GAP + PART + GAP + PART
                    + "(?:[日일.]|\\h?г\\.?)?",
            Pattern.CASE_INSENSITIVE);

    /** Whether the day depends on the order. */
    boolean isOpen() {
        LocalDate seen = null;
        for (LocalDate day : readings.values()) {
            if (seen != null && !seen.equals(day)) {
                return true;
            }
            seen = day;
        }
        return false;
    }

    static @Nullable SpelledDay of(String text) {
        Matcher matcher = PARTS.matcher(text);
        if (!matcher.matches()) {
            return null;
        }
        String[] parts = {matcher.group(1), matcher.group(3), matcher.group(5)};
        boolean named = !isNumber(parts[0]) || !isNumber(parts[1]);
        if (!named && !areDateGaps(matcher.group(2), matcher.group(4))) {
            return null;
        }
        boolean shortYear = !isFullYear(parts[0]) && !isFullYear(parts[2]);
        Map<DateOrder, LocalDate> readings = new EnumMap<>(DateOrder.class);
        for (DateOrder order : DateOrder.values()) {
            // 1.2.10 is a version, and nobody writes the year first in 15-Jan-26.
            boolean unlikely = shortYear
                    && (named
                            ? order == DateOrder.YEAR_FIRST
                            : text.length() < 8
                                    && (order == DateOrder.YEAR_FIRST
                                            || !matcher.group(2).equals("/")));
            LocalDate day = unlikely ? null : day(parts[order.year], parts[order.month], parts[order.day]);
            if (day != null && (named || isFullYear(parts[0]))) {
                return inEveryOrder(day, shortYear);
            } else if (day != null) {
                readings.put(order, day);
            }
        }
        return readings.isEmpty() ? null : new SpelledDay(readings, shortYear);
    }

    static SpelledDay inEveryOrder(LocalDate day, boolean shortYear) {
        Map<DateOrder, LocalDate> readings = new EnumMap<>(DateOrder.class);
        for (DateOrder order : DateOrder.values()) {
            readings.put(order, day);
        }
        return new SpelledDay(readings, shortYear);
    }

    private static boolean areDateGaps(String first, String second) {
        return first.startsWith("年")
                || first.startsWith("년")
                || (first.equals(second) && !first.isBlank() && !first.contains(","));
    }

    private static @Nullable LocalDate day(String yearText, String monthText, String dayText) {
        if (!isNumber(yearText) || yearText.length() % 2 != 0 || !isNumber(dayText) || dayText.length() > 2) {
            return null;
        }
        int year = Integer.parseInt(yearText);
        if (yearText.length() == 2) {
            year = FIRST_YEAR_OF_WINDOW + Math.floorMod(year - FIRST_YEAR_OF_WINDOW, 100);
        }
        int month = !isNumber(monthText)
                ? MonthNames.number(monthText)
                : monthText.length() > 2 ? 0 : Integer.parseInt(monthText);
        int day = Integer.parseInt(dayText);
        return year > 0
                        && month >= 1
                        && month <= 12
                        && YearMonth.of(year, month).isValidDay(day)
                ? LocalDate.of(year, month, day)
                : null;
    }

    private static boolean isNumber(String part) {
        return Spaces.isDigit(part.charAt(0));
    }

    private static boolean isFullYear(String part) {
        return isNumber(part) && part.length() == 4;
    }

    /** Loaded only when a file needs them. */
    private static final class MonthNames {
        private static final Map<String, Integer> NUMBERS = new HashMap<>();

        static {
            for (String language : List.of("en", "de", "es", "fr", "it", "nl", "pt")) {
                for (Month month : Month.values()) {
                    for (TextStyle style : List.of(TextStyle.FULL, TextStyle.SHORT)) {
                        String name = month.getDisplayName(style, Locale.forLanguageTag(language));
                        NUMBERS.put(name.replace(".", "").toLowerCase(Locale.ROOT), month.getValue());
                    }
                }
            }
        }

        static int number(String name) {
            return NUMBERS.getOrDefault(name.toLowerCase(Locale.ROOT), 0);
        }
    }
}
