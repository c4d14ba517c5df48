package dev.tieout.file.internal.spelling;

import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.WordBuilder;
import dev.tieout.table.internal.column.WordColumn;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.Year;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Dates and timestamps whose every digit has a fixed place, such as 2026-01-31, 31.01.2026 14:30 or
 * 2026-01-31T14:30:05.123Z. The value is the epoch day, or the time since the epoch in units of the last place.
 */
public final class PlainDate implements PlainForm {
    private static final Pattern SHAPE =
            Pattern.compile("(0000([-/.])00\\2(00)|00([-/.])00\\4(0000))([T ]00:00(:00(\\.000(000)?)?)?Z?)?");
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final int DAYS_BEFORE_1970 = 719_162;
    private static final int[] DAYS_BEFORE_MONTH = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    private static final long FIRST_DAY = LocalDate.of(100, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
    private static final int DATE_LENGTH = 10;
    private static final int HOUR_AT = 11;
    private static final int MINUTE_AT = 14;
    private static final int SECOND_AT = 17;
    private static final int FRACTION_AT = 20;

    /** A cell with 0 for each digit. */
    private final byte[] shape;

    /** For each byte, what lifts its difference from the shape to the high bit when it is more than is allowed. */
    private final byte[] margins;

    private final ColumnType type;
    private final int yearAt;
    private final int monthAt;
    private final int dayAt;
    private final boolean hasSeconds;
    private final int places;
    private final long unitsPerSecond;

    private PlainDate(String shape, int yearAt, int monthAt, int dayAt) {
        this.shape = shape.getBytes(StandardCharsets.ISO_8859_1);
        this.margins = new byte[shape.length()];
        for (int i = 0; i < margins.length; i++) {
            margins[i] = (byte) (Byte.MAX_VALUE - (shape.charAt(i) == '0' ? 9 : 0));
        }
        boolean zoned = shape.endsWith("Z");
        this.type = zoned
                ? ColumnType.TIMESTAMP_TZ
                : shape.length() > DATE_LENGTH ? ColumnType.TIMESTAMP_NTZ : ColumnType.DATE;
        this.yearAt = yearAt;
        this.monthAt = monthAt;
        this.dayAt = dayAt;
        this.hasSeconds = shape.length() > SECOND_AT;
        this.places = Math.max(0, shape.length() - (zoned ? 1 : 0) - FRACTION_AT);
        this.unitsPerSecond = WordBuilder.powerOfTen(places);
    }

    /** Returns ISO's form of a date, or of a time with seconds, so many decimal places and no zone. */
    public static PlainDate iso(ColumnType type, int places) {
        String time = type == ColumnType.DATE ? "" : "T00:00:00" + (places == 0 ? "" : "." + "0".repeat(places));
        return new PlainDate("0000-00-00".concat(time), 0, 5, 8);
    }

    static List<PlainDate> shapedLike(byte[] bytes, int from, int to) {
        if (to - from < DATE_LENGTH || to - from > LONGEST) {
            return List.of();
        }
        char[] masked = new char[to - from];
        for (int i = 0; i < masked.length; i++) {
            char c = (char) (bytes[from + i] & 0xFF);
            masked[i] = Spaces.isDigit(c) ? '0' : c;
        }
        String shape = new String(masked);
        if (!SHAPE.matcher(shape).matches()) {
            return List.of();
        }
        return shape.startsWith("0000")
                ? List.of(new PlainDate(shape, 0, 5, 8))
                : List.of(new PlainDate(shape, 6, 3, 0), new PlainDate(shape, 6, 0, 3));
    }

    public boolean isIsoDate() {
        return type == ColumnType.DATE && shape[4] == '-';
    }

    @Override
    public long read(byte[] bytes, int from, int to, byte[] scales, int row) {
        if (to - from != shape.length || !hasShape(bytes, from)) {
            return NOT_PLAIN;
        }
        long day = epochDay(
                twoDigits(bytes, from + yearAt) * 100 + twoDigits(bytes, from + yearAt + 2),
                twoDigits(bytes, from + monthAt) - 1,
                twoDigits(bytes, from + dayAt) - 1);
        return type == ColumnType.DATE || day == NOT_PLAIN ? day : withTime(day, bytes, from);
    }

    private boolean hasShape(byte[] bytes, int from) {
        int last = shape.length - Long.BYTES;
        long misfits = misfits(bytes, from, 0) | misfits(bytes, from, last);
        for (int i = Long.BYTES; i < last; i += Long.BYTES) {
            misfits |= misfits(bytes, from, i);
        }
        return (misfits & HIGH_BITS) == 0;
    }

    private long misfits(byte[] bytes, int from, int at) {
        long difference = (long) WORDS.get(bytes, from + at) ^ (long) WORDS.get(shape, at);
        return difference | (difference + (long) WORDS.get(margins, at));
    }

    /** Takes the month and the day from 0. */
    private static long epochDay(int year, int month, int day) {
        if (((year - 100) | month | day | (11 - month)) < 0) {
            return NOT_PLAIN;
        }
        int leap = Year.isLeap(year) ? 1 : 0;
        if (day >= DAYS_BEFORE_MONTH[month + 1] - DAYS_BEFORE_MONTH[month] + (month == 1 ? leap : 0)) {
            return NOT_PLAIN;
        }
        int before = year - 1;
        int leapDays = before / 4 - before / 100 + before / 400 + (leap & ((1 - month) >>> 31));
        return before * 365L + leapDays + DAYS_BEFORE_MONTH[month] + day - DAYS_BEFORE_1970;
    }

    private long withTime(long day, byte[] bytes, int from) {
        int hour = twoDigits(bytes, from + HOUR_AT);
        int minute = twoDigits(bytes, from + MINUTE_AT);
        int second = hasSeconds ? twoDigits(bytes, from + SECOND_AT) : 0;
        if (((23 - hour) | (59 - minute) | (59 - second)) < 0) {
            return NOT_PLAIN;
        }
        long value = day * WordColumn.SECONDS_PER_DAY + hour * 3600L + minute * 60L + second;
        for (int i = 0; i < places; i++) {
            value = value * 10 + (bytes[from + FRACTION_AT + i] - '0');
        }
        return value;
    }

    private static int twoDigits(byte[] bytes, int at) {
        return (bytes[at] - '0') * 10 + bytes[at + 1] - '0';
    }

    /** Whether the value's year is from 100 to 9999, as that of every value that was read is. */
    public boolean canWrite(long value) {
        long day = day(value);
        return day >= FIRST_DAY && day <= LAST_DAY;
    }

    private long day(long value) {
        return type == ColumnType.DATE ? value : Math.floorDiv(seconds(value), WordColumn.SECONDS_PER_DAY);
    }

    private long seconds(long value) {
        return places == 0 ? value : Math.floorDiv(value, unitsPerSecond);
    }

    @Override
    public int write(long value, int scale, byte[] bytes, int at) {
        System.arraycopy(shape, 0, bytes, at, shape.length);
        long day = day(value);
        LocalDate date = LocalDate.ofEpochDay(day);
        writeTwoDigits(date.getYear() / 100, bytes, at + yearAt);
        writeTwoDigits(date.getYear() % 100, bytes, at + yearAt + 2);
        writeTwoDigits(date.getMonthValue(), bytes, at + monthAt);
        writeTwoDigits(date.getDayOfMonth(), bytes, at + dayAt);
        if (type != ColumnType.DATE) {
            long seconds = seconds(value);
            int ofDay = (int) (seconds - day * WordColumn.SECONDS_PER_DAY);
            writeTwoDigits(ofDay / 3600, bytes, at + HOUR_AT);
            writeTwoDigits(ofDay / 60 % 60, bytes, at + MINUTE_AT);
            if (hasSeconds) {
                writeTwoDigits(ofDay % 60, bytes, at + SECOND_AT);
            }
            PlainNumber.writeDigits(value - seconds * unitsPerSecond, bytes, at + FRACTION_AT, places);
        }
        return at + shape.length;
    }

    private static void writeTwoDigits(int number, byte[] bytes, int at) {
        bytes[at] = (byte) ('0' + number / 10);
        bytes[at + 1] = (byte) ('0' + number % 10);
    }

    @Override
    public boolean isSameAs(PlainForm other) {
        return other instanceof PlainDate date && date.dayAt == dayAt && Arrays.equals(date.shape, shape);
    }

    @Override
    public @Nullable WordColumn column(long[] values, byte[] scales, int size, BitSet nulls) {
        if (yearAt > 0 && !hasDayPastTwelve(values, size, nulls)) {
            return null;
        }
        if (places == 0 || needsLastPlaces(values, size)) {
            return new WordColumn(type, places, values, size, nulls);
        }
        WordBuilder coarser = new WordBuilder(type, size);
        long nanosPerUnit = WordBuilder.powerOfTen(9 - places);
        for (int row = 0; row < size; row++) {
            if (nulls.get(row)) {
                coarser.addNull();
            } else {
                coarser.addTimestamp(
                        seconds(values[row]), (int) (Math.floorMod(values[row], unitsPerSecond) * nanosPerUnit));
            }
        }
        return coarser.build();
    }

    /** Only such a day shows which part is the month. */
    private boolean hasDayPastTwelve(long[] values, int size, BitSet nulls) {
        for (int row = 0; row < size; row++) {
            if (!nulls.get(row) && LocalDate.ofEpochDay(day(values[row])).getDayOfMonth() > 12) {
                return true;
            }
        }
        return false;
    }

    /** A column of times has only as many groups of three places as its values need. */
    private static boolean needsLastPlaces(long[] values, int size) {
        for (int row = 0; row < size; row++) {
            if (values[row] % 1000 != 0) {
                return true;
            }
        }
        return false;
    }
}
