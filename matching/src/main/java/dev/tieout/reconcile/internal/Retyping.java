package dev.tieout.reconcile.internal;

import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnBuilder;
import dev.tieout.table.internal.column.Numbers;
import dev.tieout.table.internal.column.WordColumn;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares a column with what it was under another type. One stray cell turns a file's column into text as the file
 * spells it, so the texts are read back in whichever way finds most of the typed values.
 */
final class Retyping {
    private static final Pattern NUMBER = Pattern.compile(
            "[^\\d(.,+\\-−]{0,5}([(+\\-−]?)[^\\d.,]{0,5}((?:0|[1-9][\\d.,'’\\h]*?|(?=[.,]))(?:[.,]\\d+)?)\\h*([)\\-]?)[^\\d]{0,5}");
    private static final Pattern TIME = Pattern.compile(
            "(\\d{1,4})[-./ ]? ?(\\d\\d?|\\p{L}{3,})[-./ ]? ?(\\d{1,4})\\.?(?:[T ,]+(\\d\\d?:\\d\\d[\\d:.]*) ?([AP]M)? ?(Z|[+-][\\d:]+)?)?");
    private static final Pattern COMPACT_DATE = Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)");
    private static final int LONGEST = 60;
    private static final int SAMPLED = 2_000;

    /** Reads a text in one way, or gives null. */
    private interface Spelling {
        @Nullable
        Object read(String text);
    }

    private Retyping() {}

    /** Returns keys under which cells are equal if they hold the same value. */
    static List<Aligned> keys(Column earlier, Column later) {
        boolean oneIsText = (earlier.type() == ColumnType.TEXT) != (later.type() == ColumnType.TEXT);
        if (oneIsText && earlier.hasValues() && later.hasValues()) {
            return earlier.type() == ColumnType.TEXT
                    ? readBack(later, earlier).stream().map(Aligned::swapped).toList()
                    : readBack(earlier, later);
        }
        Aligned aligned = Aligned.asStored(earlier, later);
        return List.of(aligned != null ? aligned : Aligned.sameType(texts(earlier), texts(later)));
    }

    private static List<Aligned> readBack(Column typed, Column texts) {
        Column values =
                typed instanceof WordColumn words && Numbers.notFinite(words).isEmpty() ? Numbers.exact(words) : typed;
        Set<Object> known = new HashSet<>();
        IntStream.range(0, values.size())
                .filter(row -> !values.isNull(row))
                .forEach(row -> known.add(byValue(values.present(row))));
        List<String> sample = IntStream.range(0, Math.min(SAMPLED, texts.size()))
                .mapToObj(i -> texts.text((int) ((long) i * texts.size() / Math.min(SAMPLED, texts.size()))))
                .filter(Objects::nonNull)
                .toList();
        Spelling best = Collections.max(
                spellings(values.type()),
                Comparator.comparingLong(spelling -> sample.stream()
                        .map(text -> read(spelling, text))
                        .filter(value -> value != null && known.contains(byValue(value)))
                        .count()));
        ColumnBuilder read = ColumnBuilder.of(values.type(), texts.size());
        ColumnBuilder unread = ColumnBuilder.of(ColumnType.TEXT, texts.size());
        for (int row = 0; row < texts.size(); row++) {
            String text = texts.text(row);
            Object value = text == null ? null : read(best, text);
            read.add(value);
            unread.add(value == null && text != null && !text.isBlank() ? text : null);
        }
        return List.of(
                Aligned.sameType(values, read.build()),
                Aligned.sameType(Column.ofNulls(ColumnType.TEXT, typed.size()), unread.build()));
    }

    private static Object byValue(Object value) {
        return value instanceof BigDecimal number ? number.stripTrailingZeros() : value;
    }

    private static @Nullable Object read(Spelling spelling, String text) {
        try {
            return text.length() > LONGEST ? null : spelling.read(text.strip());
        } catch (DateTimeException | NumberFormatException notThatSpelling) {
            return null;
        }
    }

    private static List<Spelling> spellings(ColumnType type) {
        return switch (type) {
            case NUMBER -> List.of(text -> number(text, '.'), text -> number(text, ','));
            case FLOAT -> List.of(Double::valueOf);
            case DATE, TIMESTAMP_NTZ, TIMESTAMP_TZ ->
                List.of(
                        text -> time(text, type, 1, 2, 3),
                        text -> time(text, type, 3, 2, 1),
                        text -> time(text, type, 3, 1, 2));
            case BOOLEAN ->
                List.of(text -> text.matches("(?i)true|yes")
                        ? Boolean.TRUE
                        : text.matches("(?i)false|no") ? Boolean.FALSE : null);
            case TEXT -> List.of(text -> text);
        };
    }

    private static @Nullable BigDecimal number(String text, char point) {
        Matcher parts = NUMBER.matcher(text);
        // Letters could be a debit mark or part of a code, which must not be overlooked.
        if (!parts.matches()
                || text.replaceAll("^[A-Z]{3}\\h|\\h[A-Z]{3}$", "").chars().anyMatch(Character::isLetter)) {
            return null;
        }
        BigDecimal size = new BigDecimal(
                parts.group(2).replaceAll("[^\\d" + point + "]", "").replace(point, '.'));
        return parts.group(1).matches("[(\\-−]") || parts.group(3).equals("-") ? size.negate() : size;
    }

    /** The last three arguments are the groups of the year, the month and the day. */
    private static @Nullable Object time(String text, ColumnType type, int year, int month, int day) {
        Matcher parts = TIME.matcher(
                COMPACT_DATE.matcher(text).matches()
                        ? COMPACT_DATE.matcher(text).replaceFirst("$1-$2-$3")
                        : text);
        if (!parts.matches()) {
            return null;
        }
        int years = Integer.parseInt(parts.group(year));
        LocalDate date = LocalDate.of(
                years < 100 ? 2000 + years : years, month(parts.group(month)), Integer.parseInt(parts.group(day)));
        String clock = parts.group(4);
        LocalTime time =
                clock == null ? LocalTime.MIDNIGHT : LocalTime.parse(clock.charAt(1) == ':' ? "0" + clock : clock);
        if (parts.group(5) != null) {
            time = time.withHour(time.getHour() % 12 + (parts.group(5).equals("PM") ? 12 : 0));
        }
        ZoneOffset offset = parts.group(6) == null ? null : ZoneOffset.of(parts.group(6));
        if (type == ColumnType.TIMESTAMP_TZ) {
            return offset == null ? null : date.atTime(time).toInstant(offset);
        }
        return offset != null
                ? null
                : type == ColumnType.TIMESTAMP_NTZ ? date.atTime(time) : time.equals(LocalTime.MIDNIGHT) ? date : null;
    }

    private static int month(String text) {
        return Arrays.stream(Month.values())
                .filter(month -> month.name().startsWith(text.toUpperCase(Locale.ROOT)))
                .mapToInt(Month::getValue)
                .findFirst()
                .orElseGet(() -> Integer.parseInt(text));
    }

    private static Column texts(Column column) {
        return Column.of(
                ColumnType.TEXT,
                IntStream.range(0, column.size())
                        .<@Nullable String>mapToObj(column::text)
                        .toList());
    }
}
