package dev.tieout.table.internal.column;

import dev.tieout.table.ColumnType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Every type but text, as a whole number for each row: a NUMBER times ten to the scale; a timestamp's epoch seconds
 * likewise; a DATE's epoch day; a BOOLEAN's 0 or 1; a FLOAT's bits, rearranged to sort.
 *
 * <p>A narrow column has one long a row. A wide one has several, in two's complement with the most significant first.
 */
public final class WordColumn extends Column {
    public static final int SECONDS_PER_DAY = 86_400;
    static final int NANO_SCALE = 9;

    private final int scale;
    private final long[][] words;

    public WordColumn(ColumnType type, int scale, long[] values, int size, BitSet nulls) {
        this(type, scale, new long[][] {values}, size, nulls);
    }

    public WordColumn(ColumnType type, int scale, long[][] words, int size, BitSet nulls) {
        super(type, size, nulls);
        this.scale = scale;
        this.words = words;
    }

    /** Returns the columns at one scale and one width. */
    public static List<WordColumn> inOneLayout(List<WordColumn> columns) {
        int scale = 0;
        for (WordColumn column : columns) {
            scale = Math.max(scale, column.scale);
        }
        List<WordColumn> result = new ArrayList<>(columns.size());
        int width = 1;
        for (WordColumn column : columns) {
            WordColumn rescaled = column.rescaled(scale);
            width = Math.max(width, rescaled.words.length);
            result.add(rescaled);
        }
        for (int i = 0; i < result.size() && width > 1; i++) {
            WordColumn column = result.get(i);
            result.set(
                    i,
                    new WordColumn(
                            column.type,
                            scale,
                            WideWords.widened(column.words, width, column.size),
                            column.size,
                            column.nulls));
        }
        return result;
    }

    static WordColumn join(List<WordColumn> columns, int size, BitSet nulls) {
        List<WordColumn> parts = inOneLayout(columns);
        WordColumn first = parts.get(0);
        long[][] words = WideWords.allocate(first.words.length, size);
        int start = 0;
        for (WordColumn part : parts) {
            for (int word = 0; word < words.length; word++) {
                System.arraycopy(part.words[word], 0, words[word], start, part.size);
            }
            start += part.size;
        }
        return new WordColumn(first.type, first.scale, words, size, nulls);
    }

    @Override
    public long heapBytes() {
        return 8L * words.length * words[0].length;
    }

    public int scale() {
        return scale;
    }

    public boolean isNarrow() {
        return words.length == 1;
    }

    /** Returns the values of a narrow column. The array may be longer than the column. */
    public long[] longs() {
        return words[0];
    }

    public long[][] words() {
        return words;
    }

    public BigInteger unscaled(int row) {
        return WideWords.read(words, row);
    }

    /** Returns the stored number at its scale: a NUMBER's value, a timestamp's seconds or a DATE's day. */
    public BigDecimal decimal(int row) {
        return isNarrow() ? BigDecimal.valueOf(words[0][row], scale) : new BigDecimal(unscaled(row), scale);
    }

    public double floatAt(int row) {
        return Double.longBitsToDouble(flipNegatives(words[0][row]));
    }

    /** Turns a double's bits into a long that sorts as the double does, and back. */
    static long flipNegatives(long bits) {
        return bits ^ ((bits >> 63) & Long.MAX_VALUE);
    }

    /** Returns a timestamp, reading one without a zone as UTC. */
    public Instant instant(int row) {
        if (isNarrow()) {
            long unit = WordBuilder.powerOfTen(scale);
            return Instant.ofEpochSecond(
                    words[0][row] / unit, words[0][row] % unit * WordBuilder.powerOfTen(NANO_SCALE - scale));
        }
        BigInteger[] parts = unscaled(row).divideAndRemainder(BigInteger.TEN.pow(scale));
        return Instant.ofEpochSecond(
                parts[0].longValue(), parts[1].longValue() * WordBuilder.powerOfTen(NANO_SCALE - scale));
    }

    @Override
    public Object present(int row) {
        return switch (type) {
            case FLOAT -> floatAt(row);
            case DATE -> LocalDate.ofEpochDay(words[0][row]);
            case TIMESTAMP_NTZ -> LocalDateTime.ofInstant(instant(row), ZoneOffset.UTC);
            case TIMESTAMP_TZ -> instant(row);
            case BOOLEAN -> words[0][row] != 0;
            case NUMBER, TEXT -> decimal(row);
        };
    }

    /** Returns the same values at a scale that is no smaller. */
    public WordColumn rescaled(int newScale) {
        if (newScale == scale) {
            return this;
        }
        WordBuilder builder = new WordBuilder(type, size, newScale);
        for (int row = 0; row < size; row++) {
            builder.addFrom(this, row);
        }
        return builder.build();
    }

    @Override
    Column take(int[] rows, BitSet takenNulls) {
        long[][] taken = WideWords.allocate(words.length, rows.length);
        for (int word = 0; word < words.length; word++) {
            long[] from = words[word];
            long[] to = taken[word];
            for (int i = 0; i < rows.length; i++) {
                to[i] = rows[i] < 0 ? 0 : from[rows[i]];
            }
        }
        return new WordColumn(type, scale, taken, rows.length, takenNulls);
    }

    @Override
    int comparePresent(int row, Column other, int otherRow) {
        long[][] those = ((WordColumn) other).words;
        int order = Long.compare(words[0][row], those[0][otherRow]);
        for (int word = 1; order == 0 && word < words.length; word++) {
            order = Long.compareUnsigned(words[word][row], those[word][otherRow]);
        }
        return order;
    }

    @Override
    int equalPresentRun(int from, Column other, int otherFrom, int most) {
        int run = most;
        for (int word = 0; word < words.length; word++) {
            int differs = Arrays.mismatch(
                    words[word], from, from + run, ((WordColumn) other).words[word], otherFrom, otherFrom + run);
            run = differs < 0 ? run : differs;
        }
        return run;
    }

    @Override
    boolean presentSortKeys(int[] rows, int offset, int word, long[] keys) {
        for (int i = 0; i < keys.length && word < words.length; i++) {
            keys[i] = words[word][rows[offset + i]] ^ (word == 0 ? Long.MIN_VALUE : 0);
        }
        return word < words.length;
    }

    @Override
    void hashPresent(int from, int to, long[] hashes) {
        for (long[] values : words) {
            for (int i = 0; i < to - from; i++) {
                hashes[i] = mix(hashes[i], values[from + i]);
            }
        }
    }

    @Override
    void markPresentDifferences(Column other, RowPairs pairs) {

        long[] fetched = pairs.fetched;
        long[] differences = pairs.differences;
        int count = pairs.count;
        Arrays.fill(differences, 0, count, 0);
        for (int word = 0; word < words.length; word++) {
            long[] these = words[word];
            long[] those = ((WordColumn) other).words[word];
            for (int i = 0; i < count; i++) {
                fetched[i] = those[pairs.otherRow(i)];
            }
            for (int i = 0; i < count; i++) {
                differences[i] |= these[pairs.row(i)] ^ fetched[i];
            }
        }
    }
}
