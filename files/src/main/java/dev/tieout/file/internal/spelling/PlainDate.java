package dev.tieout.file.internal.spelling;

import dev.tieout.file.internal.read.FileRead;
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
    private static final byte[] LONGEST_MONTHS = {31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

    /** Counted from March, a year has its leap day at the end. */
    private static final short[] DAYS_SINCE_MARCH = {306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275};

    private static final int DAYS_FROM_MARCH_OF_YEAR_0 = 719_468;
    private static final long FIRST_DAY = LocalDate.of(100, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
    private static final int DATE_LENGTH = 10;
    private static final int HOUR_AT = 11;
    private static final int MINUTE_AT = 14;
    private static final int SECOND_AT = 17;
    private static final int FRACTION_AT = 20;

    /** A cell with 0 for each digit. */
    private final byte[] shape;

    /** The first eight bytes of the shape, and the last. */
    private final Word head;

    private final Word tail;

    /** Any words between them. */
    private final Word[] middle;

    private final ColumnType type;
    private final int yearAt;
    private final int monthAt;
    private final int dayAt;
    private final boolean hasSeconds;
    private final int places;
    private final long unitsPerSecond;

    /** Eight bytes of a shape, which are tested at once. */
    private static final class Word {
        private final int at;
        private final long shape;

        /** For each byte, what lifts its difference from the shape to the high bit when it is more than is allowed. */
        private final long margins;

        Word(byte[] shape, int at) {
            this.at = at;
            this.shape = (long) WORDS.get(shape, at);
            long lifts = 0;
            for (int i = Long.BYTES - 1; i >= 0; i--) {
                lifts = (lifts << Byte.SIZE) | (Byte.MAX_VALUE - (shape[at + i] == '0' ? 9 : 0));
            }
            this.margins = lifts;
        }

        long misfits(byte[] cell, int from) {
            long difference = (long) WORDS.get(cell, from + at) ^ shape;
            return difference | (difference + margins);
        }
    }

    private PlainDate(String shape, int yearAt, int monthAt, int dayAt) {
        this.shape = shape.getBytes(StandardCharsets.ISO_8859_1);
        this.head = new Word(this.shape, 0);
        this.tail = new Word(this.shape, shape.length() - Long.BYTES);
        this.middle = new Word[Math.max(0, (shape.length() - 1) / Long.BYTES - 1)];
        for (int i = 0; i < middle.length; i++) {
            middle[i] = new Word(this.shape, (i + 1) * Long.BYTES);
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

    /** A format that was given may fit some cell but the first, and only the reader of dates notes offsets. */
    @Override
    public boolean suits(FileRead reading) {
        boolean isIsoDate = type == ColumnType.DATE && shape[4] == '-';
        return (isIsoDate || reading.options().dateFormats().isEmpty())
                && !(type == ColumnType.TIMESTAMP_TZ && reading.notes().keepsOffsets());
    }

    @Override
    public long read(byte[] bytes, int from, int to, byte[] scales, int row) {
        if (to - from != shape.length || !hasShape(bytes, from)) {
            return NOT_PLAIN;
        }
        long pairs = pairs(bytes, from);
        int last = pair(pairs(bytes, from + 2), 6);
        long day = yearAt == 0
                ? epochDay(pair(pairs, 0) * 100 + pair(pairs, 2), pair(pairs, monthAt) - 1, last - 1)
                : epochDay(pair(pairs, yearAt) * 100 + last, pair(pairs, monthAt) - 1, pair(pairs, dayAt) - 1);
        return type == ColumnType.DATE || day == NOT_PLAIN ? day : withTime(day, bytes, from);
    }

    private boolean hasShape(byte[] bytes, int from) {
        long misfits = head.misfits(bytes, from) | tail.misfits(bytes, from);
        for (Word word : middle) {
            misfits |= word.misfits(bytes, from);
        }
        return (misfits & HIGH_BITS) == 0;
    }

    /** Takes the month and the day from 0. */
    private static long epochDay(int year, int month, int day) {
        if (((year - 100) | month | day | (11 - month)) < 0
                || day >= LONGEST_MONTHS[month]
                || (month * 32 + day == 32 + 28 && !Year.isLeap(year))) {
            return NOT_PLAIN;
        }
        int years = year + ((month - 2) >> 31);
        int centuries = years / 100;
        int leapDays = (years >> 2) - centuries + (centuries >> 2);
        return years * 365L + leapDays + DAYS_SINCE_MARCH[month] + day - DAYS_FROM_MARCH_OF_YEAR_0;
    }

    private long withTime(long day, byte[] bytes, int from) {
        int start = hasSeconds ? HOUR_AT : MINUTE_AT + 2 - Long.BYTES;
        long pairs = pairs(bytes, from + start);
        int hour = pair(pairs, HOUR_AT - start);
        int minute = pair(pairs, MINUTE_AT - start);
        int second = hasSeconds ? pair(pairs, SECOND_AT - HOUR_AT) : 0;
        if (((23 - hour) | (59 - minute) | (59 - second)) < 0) {
            return NOT_PLAIN;
        }
        long value = day * WordColumn.SECONDS_PER_DAY + hour * 3600L + minute * 60L + second;
        for (int i = 0; i < places; i++) {
            value = value * 10 + (bytes[from + FRACTION_AT + i] - '0');
        }
        return value;
    }

    /** Returns eight bytes, of which each holds the number of two digits that starts there, if one does. */
    private static long pairs(byte[] bytes, int at) {
        long digits = (long) WORDS.get(bytes, at) & 0x0F0F0F0F0F0F0F0FL;
        return digits * 10 + (digits >>> Byte.SIZE);
    }

    private static int pair(long pairs, int at) {
        return (int) (pairs >>> (at * Byte.SIZE)) & 0xFF;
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
