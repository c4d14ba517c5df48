package dev.tieout.file.internal.spelling;

import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.WordBuilder;
import dev.tieout.table.internal.column.WordColumn;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Numbers with no thousands marks, such as -12.50 or -12,50. The value is the number without its decimal mark. */
public final class PlainNumber implements PlainForm {
    public static final PlainNumber WITH_POINT = new PlainNumber('.');
    static final PlainNumber WITH_COMMA = new PlainNumber(',');

    private static final int MOST_CHARACTERS = 18;

    private final byte mark;

    private PlainNumber(char mark) {
        this.mark = (byte) mark;
    }

    public char mark() {
        return (char) mark;
    }

    @Override
    public long read(byte[] bytes, int from, int to, byte[] scales, int row) {
        boolean negative = bytes[from] == '-';
        int start = negative ? from + 1 : from;
        int point = to;
        long value = 0;
        for (int i = start; i < to; i++) {
            int digit = bytes[i] - '0';
            if (digit >= 0 && digit <= 9) {
                value = value * 10 + digit;
            } else if (bytes[i] == mark && point == to && i + 1 < to) {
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
        scales[row] = (byte) (point == to ? 0 : to - point - 1);
        return negative ? -value : value;
    }

    /** Whether the number has at most 18 digits and places, as every one that was read has. */
    public static boolean canWrite(long value, int scale) {
        long limit = WordBuilder.powerOfTen(MOST_CHARACTERS);
        return value > -limit && value < limit && scale >= 0 && scale <= MOST_CHARACTERS;
    }

    @Override
    public int write(long value, int scale, byte[] bytes, int at) {
        bytes[at] = '-';
        int start = value < 0 ? at + 1 : at;
        long rest = Math.abs(value);
        // 1233 / 4096 is just below the logarithm of 2.
        int fewest = ((Long.SIZE - Long.numberOfLeadingZeros(rest)) * 1233) >>> 12;
        int digits = Math.max(scale + 1, rest < WordBuilder.powerOfTen(fewest) ? fewest : fewest + 1);
        int point = start + digits - scale;
        bytes[point] = mark;
        writeDigits(writeDigits(rest, bytes, point + 1, scale), bytes, start, digits - scale);
        return scale == 0 ? point : point + 1 + scale;
    }

    /** Writes the last so many digits of a number, and returns the number without them. */
    static long writeDigits(long number, byte[] bytes, int at, int count) {
        long rest = number;
        for (int i = at + count - 1; i >= at; i--) {
            long tens = rest / 10;
            bytes[i] = (byte) ('0' + rest - tens * 10);
            rest = tens;
        }
        return rest;
    }

    @Override
    public boolean isSameAs(PlainForm other) {
        return other instanceof PlainNumber number && number.mark == mark;
    }

    @Override
    public @Nullable WordColumn column(long[] values, byte[] scales, int size, BitSet nulls) {
        int scalesSeen = 0;
        for (int from = nulls.nextClearBit(0); from < size; from = nulls.nextClearBit(from)) {
            int to = nulls.nextSetBit(from) < 0 ? size : nulls.nextSetBit(from);
            while (from < to) {
                scalesSeen |= 1 << scales[from++];
            }
        }
        int scale = 31 - Integer.numberOfLeadingZeros(scalesSeen | 1);
        if (scale == 3 && (scalesSeen & 0b110) == 0 && mayAllBeThousands(values, scales, size, nulls)) {
            return null;
        }
        if (Integer.bitCount(scalesSeen) <= 1) {
            return new WordColumn(ColumnType.NUMBER, scale, values, size, nulls);
        }
        WordBuilder rescaled = new WordBuilder(ColumnType.NUMBER, size, scale);
        for (int row = 0; row < size; row++) {
            if (nulls.get(row)) {
                rescaled.addNull();
            } else {
                rescaled.addScaled(values[row], scales[row]);
            }
        }
        return rescaled.build();
    }

    /** Whether every number with three decimal places, such as 1.234, could as well have a thousands mark. */
    private static boolean mayAllBeThousands(long[] values, byte[] scales, int size, BitSet nulls) {
        for (int row = 0; row < size; row++) {
            long unsigned = Math.abs(values[row]);
            if (scales[row] == 3 && !nulls.get(row) && (unsigned < 1000 || unsigned >= 1_000_000)) {
                return false;
            }
        }
        return true;
    }
}
