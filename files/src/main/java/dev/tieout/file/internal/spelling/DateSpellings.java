package dev.tieout.file.internal.spelling;

import static dev.tieout.file.internal.spelling.Spaces.isDigit;

import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the dates and timestamps of one column. Days and zones repeat, so each spelling is worked out once. */
public final class DateSpellings {
    private static final int LONGEST = 64;
    private static final int MOST_REMEMBERED = 100_000;
    private static final int NANO_DIGITS = 9;
    private static final Pattern SUFFIX = Pattern.compile(
            "\\h*(?:([ap])\\.?m\\.?)?\\h*(z|[a-z]{3,4})?\\h*([+-]\\d\\d(?::?\\d\\d)?)?", Pattern.CASE_INSENSITIVE);

    /** What follows the time: 'a', 'p' or 0 for the half of the day, and the zone. */
    private record Suffix(char half, @Nullable ZoneOffset offset) {}

    private final List<DatePattern> patterns;
    private final Map<String, SpelledDay> days = new HashMap<>();
    private final Map<String, Suffix> suffixes = new HashMap<>();

    public DateSpellings(List<DatePattern> patterns) {
        this.patterns = patterns;
    }

    /** Returns null unless the text, already stripped, is a date or a timestamp. */
    @Nullable
    public SpelledDate read(String text) {
        SpelledDate given = inGivenFormat(text);
        return given != null || text.length() > LONGEST ? given : usual(text);
    }

    /** Returns null unless the text fits exactly one of the user's formats, or they agree on it. */
    @Nullable
    public SpelledDate inGivenFormat(String text) {
        SpelledDate found = null;
        for (DatePattern pattern : patterns) {
            SpelledDate date = pattern.read(text);
            if (date != null && found != null && !date.day().equals(found.day())) {
                return null;
            }
            found = date == null ? found : date;
        }
        return found;
    }

    private @Nullable SpelledDate usual(String text) {
        int colon = text.indexOf(':');
        if (colon < 0) {
            SpelledDay day = day(text);
            return day == null ? null : new SpelledDate(day, null, null);
        }
        int hourAt = colon - (digitsAt(text, colon - 2, 2) >= 0 ? 2 : 1);
        int dayEnd = hourAt;
        while (dayEnd > 0 && "T ,_".indexOf(text.charAt(dayEnd - 1)) >= 0) {
            dayEnd--;
        }
        SpelledDay day = dayEnd == hourAt ? null : day(text.substring(0, dayEnd));
        try {
            return day == null ? null : withTime(day, text, hourAt, colon);
        } catch (DateTimeException e) {
            return null;
        }
    }

    private @Nullable SpelledDate withTime(SpelledDay day, String text, int hourAt, int colon) {
        int hour = digitsAt(text, hourAt, colon - hourAt);
        int minute = digitsAt(text, colon + 1, 2);
        int second = 0;
        int nano = 0;
        int at = colon + 3;
        if (text.startsWith(":", at)) {
            second = digitsAt(text, at + 1, 2);
            at += 3;
            if (text.startsWith(".", at) || text.startsWith(",", at)) {
                at++;
                for (int place = 0; place < NANO_DIGITS; place++) {
                    nano = nano * 10 + (digitsAt(text, at, 1) >= 0 ? text.charAt(at++) - '0' : 0);
                }
            }
        }
        Suffix suffix = at > text.length() ? null : suffixes.computeIfAbsent(text.substring(at), DateSpellings::suffix);
        if (suffix == null || (suffix.half != 0 && (hour < 1 || hour > 12))) {
            return null;
        }
        if (suffix.half != 0) {
            hour = hour % 12 + (suffix.half == 'p' ? 12 : 0);
        }
        return new SpelledDate(day, LocalTime.of(hour, minute, second, nano), suffix.offset);
    }

    private @Nullable SpelledDay day(String text) {
        if (days.size() > MOST_REMEMBERED) {
            days.clear();
        }
        return days.computeIfAbsent(text, SpelledDay::of);
    }

    private static @Nullable Suffix suffix(String text) {
        Matcher matcher = SUFFIX.matcher(text);
        if (!matcher.matches()) {
            return null;
        }
        char half = matcher.group(1) == null
                ? 0
                : Character.toLowerCase(matcher.group(1).charAt(0));
        ZoneOffset named = matcher.group(2) == null ? null : ZoneNames.offset(matcher.group(2));
        if (matcher.group(2) != null && (named == null || (matcher.group(3) != null && named.getTotalSeconds() != 0))) {
            return null;
        }
        return new Suffix(half, matcher.group(3) == null ? named : ZoneOffset.of(matcher.group(3)));
    }

    /** Returns -1 unless that many digits stand there. */
    private static int digitsAt(String text, int from, int count) {
        int value = 0;
        for (int i = from; i < from + count; i++) {
            if (i < 0 || i >= text.length() || !isDigit(text.charAt(i))) {
                return -1;
            }
            value = value * 10 + text.charAt(i) - '0';
        }
        return value;
    }
}
