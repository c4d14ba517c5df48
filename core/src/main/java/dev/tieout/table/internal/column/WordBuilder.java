package dev.tieout.table.internal.column;

import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.job.Heap;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;

/** Builds a {@link WordColumn}, raising its scale and its width as the values need. */
public final class WordBuilder extends ColumnBuilder {
    private static final long[] POWERS_OF_TEN = new long[19];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i < POWERS_OF_TEN.length; i++) {
            POWERS_OF_TEN[i] = POWERS_OF_TEN[i - 1] * 10;
        }
    }

    private final ColumnType type;
    private long[][] words;
    private int scale;

    public WordBuilder(ColumnType type, int expectedRows) {
        this(type, expectedRows, 0);
    }

    /** Starts at the given scale, which even an empty column then has. */
    public WordBuilder(ColumnType type, int expectedRows, int scale) {
        this.type = type;
        this.words = WideWords.allocate(1, expectedRows);
        this.scale = scale;
    }

    /** Returns ten to a power from 0 to 18. */
    public static long powerOfTen(int power) {
        return POWERS_OF_TEN[power];
    }

    @Override
    public ColumnType type() {
        return type;
    }

    /** Adds a whole NUMBER, a DATE's epoch day or a timestamp's epoch second. */
    public void addLong(long value) {
        addScaled(value, 0);
    }

    /** Adds unscaled / 10^valueScale. */
    public void addScaled(long unscaled, int valueScale) {
        int shift = scale - valueScale;
        if (shift == 0) {
            append(unscaled);
        } else if (shift > 0
                && shift < POWERS_OF_TEN.length
                && Math.multiplyHigh(unscaled, POWERS_OF_TEN[shift]) == (unscaled * POWERS_OF_TEN[shift]) >> 63) {
            append(unscaled * POWERS_OF_TEN[shift]);
        } else {
            addAny(BigDecimal.valueOf(unscaled, valueScale));
        }
    }

    public void addDecimal(BigDecimal value) {
        if (value.precision() < POWERS_OF_TEN.length && value.scale() >= 0 && value.scale() <= scale) {
            addScaled(value.scaleByPowerOfTen(value.scale()).longValue(), value.scale());
        } else {
            addAny(value);
        }
    }

    public void addTimestamp(long epochSecond, int nanos) {
        int digits = nanos == 0 ? 0 : nanos % 1_000_000 == 0 ? 3 : nanos % 1000 == 0 ? 6 : WordColumn.NANO_SCALE;
        long unit = POWERS_OF_TEN[digits];
        long fraction = nanos / POWERS_OF_TEN[WordColumn.NANO_SCALE - digits];
        if (Math.abs(epochSecond) < Long.MAX_VALUE / unit - 1) {
            addScaled(epochSecond * unit + fraction, digits);
        } else {
            addAny(BigDecimal.valueOf(epochSecond).add(BigDecimal.valueOf(fraction, digits)));
        }
    }

    public void addDouble(double value) {
        // Adding zero turns -0.0 into 0.0, so that equal values have equal bits.
        append(WordColumn.flipNegatives(Double.doubleToLongBits(value + 0.0)));
    }

    public void addBoolean(boolean value) {
        append(value ? 1 : 0);
    }

    /** Adds a cell of another column of this type. */
    public void addFrom(WordColumn column, int row) {
        if (column.isNull(row)) {
            addNull();
        } else if (column.isNarrow()) {
            addScaled(column.longs()[row], column.scale());
        } else {
            addAny(column.decimal(row));
        }
    }

    @Override
    void addPresent(Object value) {
        switch (type) {
            case FLOAT -> addDouble((Double) value);
            case BOOLEAN -> addBoolean((Boolean) value);
            case DATE -> append(((LocalDate) value).toEpochDay());
            case TIMESTAMP_NTZ -> addInstant(((LocalDateTime) value).toInstant(ZoneOffset.UTC));
            case TIMESTAMP_TZ -> addInstant((Instant) value);
            case NUMBER, TEXT -> addDecimal((BigDecimal) value);
        }
    }

    @SuppressWarnings("JavaInstantGetSecondsGetNano")
    private void addInstant(Instant instant) {
        addTimestamp(instant.getEpochSecond(), instant.getNano());
    }

    @Override
    public void addNull() {
        nulls.set(size);
        append(0);
    }

    private void append(long value) {
        long[] first = words[0];
        if (size < first.length && words.length == 1) {
            first[size++] = value;
            return;
        }
        reserve();
        for (int word = 0; word < words.length; word++) {
            words[word][size] = word == words.length - 1 ? value : value >> 63;
        }
        size++;
    }

    private void addAny(BigDecimal value) {
        if (Values.withinLimit(value).scale() > scale) {
            raiseScale(value.scale());
        }
        BigInteger unscaled = value.setScale(scale, RoundingMode.UNNECESSARY).unscaledValue();
        reserve();
        if (WideWords.widthOf(unscaled) > words.length) {
            words = WideWords.widened(words, WideWords.widthOf(unscaled), size);
        }
        WideWords.write(words, size++, unscaled);
    }

    private void raiseScale(int newScale) {
        if (size > 0) {
            WordColumn before = build();
            WordBuilder after = new WordBuilder(type, words[0].length, newScale);
            for (int row = 0; row < size; row++) {
                after.addFrom(before, row);
            }
            Heap.release(before.heapBytes());
            words = after.words;
        }
        scale = newScale;
    }

    private void reserve() {
        if (size == words[0].length) {
            int capacity = Heap.grown(size, size + 1L);
            for (int word = 0; word < words.length; word++) {
                long[] old = words[word];
                words[word] = Heap.replace(8L * old.length, 8L * capacity, () -> Arrays.copyOf(old, capacity));
            }
        }
    }

    @Override
    public WordColumn build() {
        return new WordColumn(type, scale, words, size, nulls);
    }
}
