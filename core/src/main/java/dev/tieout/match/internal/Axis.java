package dev.tieout.match.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.Grouping;
import dev.tieout.table.internal.column.RowOrder.Ranks;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One dimension of a search. Items are the left rows and then the right rows. Each has a position and a range, and two
 * items of opposite sides fit on this axis when their ranges meet. On the side that is not the reference, the range is just the position.
 */
final class Axis {
    private static final int FRACTION_BITS = 8;
    private static final long BYTES_PER_WIDE_NUMBER = 80;

    final long[] positions;
    final long[] lows;
    final long[] highs;

    /** For numbers too wide for a long, positions are places in these sorted values. */
    private final BigInteger @Nullable [] values;

    /** Null where cells are only the same or different. */
    private final @Nullable Window window;

    private Axis(long[] positions, BigInteger @Nullable [] values, @Nullable Window window) {
        Heap.reserve(16L * positions.length);
        this.positions = positions;
        this.lows = positions.clone();
        this.highs = positions.clone();
        this.values = values;
        this.window = window;
    }

    /** An axis on which the given items, one whole side, accept the values in their window. NULL accepts only NULL. */
    static Axis of(Aligned columns, Window window, int from, int to) {
        WordColumn both = (WordColumn) Column.concat(List.of(columns.left(), columns.right()));
        boolean fitsLongs = both.isNarrow();
        for (long position : both.longs()) {
            fitsLongs &= !Window.isExtreme(position);
        }
        if (!fitsLongs) {
            return ofWide(both, window, from, to);
        }
        Axis axis = new Axis(both.longs(), null, window);
        for (int item = from; item < to; item++) {
            if (!both.isNull(item)) {
                axis.lows[item] = window.low(axis.positions[item]);
                axis.highs[item] = window.high(axis.positions[item]);
            }
        }
        return axis;
    }

    private static Axis ofWide(WordColumn both, Window window, int from, int to) {
        Heap.reserve(BYTES_PER_WIDE_NUMBER * both.size());
        Ranks ranks = Ranks.of(List.of(both), both.size());
        BigInteger[] values =
                Arrays.stream(ranks.examples()).mapToObj(both::unscaled).toArray(BigInteger[]::new);
        int end = both.nulls().isEmpty() ? values.length : values.length - 1;
        Axis axis = new Axis(Arrays.stream(ranks.ofRow()).asLongStream().toArray(), values, window);
        for (int item = from; item < to; item++) {
            if (!both.isNull(item)) {
                BigInteger reference = values[ranks.ofRow()[item]];
                int low = Arrays.binarySearch(values, 0, end, window.low(reference));
                int high = Arrays.binarySearch(values, 0, end, window.high(reference));
                axis.lows[item] = low < 0 ? -low - 1 : low;
                axis.highs[item] = high < 0 ? -high - 2 : high;
            }
        }
        return axis;
    }

    /** An axis that accepts everything, where the gap is 0 between identical cells and otherwise 1. */
    static Axis ofSpellings(Aligned columns, Job job) {
        int leftCount = columns.left().size();
        int[] spellings = Grouping.leaders(
                List.of(columns.left()),
                leftCount,
                List.of(columns.right()),
                columns.right().size(),
                job);
        Axis axis = new Axis(Arrays.stream(spellings).asLongStream().toArray(), null, null);
        Arrays.fill(axis.lows, leftCount, spellings.length, Long.MIN_VALUE);
        Arrays.fill(axis.highs, leftCount, spellings.length, Long.MAX_VALUE);
        return axis;
    }

    /** Returns about how many windows lie between two positions, going by the narrower window of the two. */
    double tolerancesBetween(long min, long max) {
        if (window == null) {
            return 0;
        }
        if (values != null) {
            BigInteger narrower = width(values[(int) min]).min(width(values[(int) max]));
            return values[(int) max]
                            .subtract(values[(int) min])
                            .abs()
                            .shiftLeft(FRACTION_BITS)
                            .divide(narrower)
                            .doubleValue()
                    / (1 << FRACTION_BITS);
        }
        return distance(min, max)
                / (1
                        + Math.min(
                                distance(window.low(min), window.high(min)),
                                distance(window.low(max), window.high(max))));
    }

    private BigInteger width(BigInteger reference) {
        return requireNonNull(window)
                .high(reference)
                .subtract(window.low(reference))
                .abs()
                .add(BigInteger.ONE);
    }

    private static double distance(long from, long to) {
        return to - from >= 0 ? (double) (to - from) : Math.abs((double) to - (double) from);
    }

    boolean fits(int item, int other) {
        return lows[item] <= highs[other] && lows[other] <= highs[item];
    }

    /** Orders two positions by their distance from an origin. */
    int compareGaps(long origin, long a, long b) {
        if (a == b) {
            return 0;
        }
        if (window == null) {
            return Boolean.compare(a != origin, b != origin);
        }
        if (values != null && a != origin && b != origin && (a < origin) != (b < origin)) {
            BigInteger from = values[(int) origin];
            return values[(int) a]
                    .subtract(from)
                    .abs()
                    .compareTo(values[(int) b].subtract(from).abs());
        }
        return Long.compareUnsigned(a < origin ? origin - a : a - origin, b < origin ? origin - b : b - origin);
    }
}
