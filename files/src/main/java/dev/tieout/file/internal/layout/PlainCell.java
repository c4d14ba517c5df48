package dev.tieout.file.internal.layout;

import java.time.Year;

/** Reads the two spellings that machines write, -12.50 and 2026-01-31, straight from bytes. */
public final class PlainCell {
    public static final long NOT_PLAIN = Long.MIN_VALUE;

    private static final int MOST_CHARACTERS = 18;
    private static final int DAYS_BEFORE_1970 = 719_162;
    private static final int[] DAYS_BEFORE_MONTH = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};

    /** The decimal places of the last number read. */
    int scale;

    /** Returns the number without its point. Only text that the number would be written back as is plain. */
    long unscaled(byte[] bytes, int from, int to) {
        boolean negative = bytes[from] == '-';
        int start = negative ? from + 1 : from;
        int point = to;
        long value = 0;
        for (int i = start; i < to; i++) {
            int digit = bytes[i] - '0';
            if (digit >= 0 && digit <= 9) {
                value = value * 10 + digit;
            } else if (bytes[i] == '.' && point == to && i + 1 < to) {
                point = i;
            } else {
                return NOT_PLAIN;
            }
        }
        if (point == start
                || to - start > MOST_CHARACTERS
                || (bytes[start] == '0' && point > start + 1)
                || (negative && value == 0)) {
            return NOT_PLAIN;
        }
        scale = point == to ? 0 : to - point - 1;
        return negative ? -value : value;
    }

    /** Whether a number with three decimal places, such as 1.234, could as well have a thousands mark. */
    static boolean mayBeThousands(long unscaled) {
        return Math.abs(unscaled) >= 1000 && Math.abs(unscaled) < 1_000_000;
    }

    public static long epochDay(byte[] bytes, int from, int to) {
        if (to - from != 10 || bytes[from + 4] != '-' || bytes[from + 7] != '-') {
            return NOT_PLAIN;
        }
        int century = twoDigits(bytes, from);
        int years = twoDigits(bytes, from + 2);
        int month = twoDigits(bytes, from + 5) - 1;
        int day = twoDigits(bytes, from + 8) - 1;
        if (((century - 1) | years | month | day) < 0 || month >= 12) {
            return NOT_PLAIN;
        }
        int year = century * 100 + years;
        int leap = Year.isLeap(year) ? 1 : 0;
        if (day >= DAYS_BEFORE_MONTH[month + 1] - DAYS_BEFORE_MONTH[month] + (month == 1 ? leap : 0)) {
            return NOT_PLAIN;
        }
        int before = year - 1;
        int leapDays = before / 4 - before / 100 + before / 400 + (leap & ((1 - month) >>> 31));
        return before * 365L + leapDays + DAYS_BEFORE_MONTH[month] + day - DAYS_BEFORE_1970;
    }

    /** Returns a negative number unless two digits stand there. */
    private static int twoDigits(byte[] bytes, int at) {
        int tens = bytes[at] - '0';
        int ones = bytes[at + 1] - '0';
        return (tens * 10 + ones) | ((tens | ones | (9 - tens) | (9 - ones)) >> 31);
    }
}
