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
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One dimension of a search. Items are the left rows and then the right rows. Each has a position and a range, and two
 * items of opposite sides fit on this axis when their ranges meet. On the side that is not the reference, the range is just the position.
 */
final class Axis {
    /** What {@link #describe} writes for an item. */
    static final int POSITION = 0;

    static final int LOW = 1;
    static final int HIGH = 2;
    static final int CELLS = 3;

    private static final int FRACTION_BITS = 8;
    private static final long BYTES_PER_WIDE_NUMBER = 80;

    final long[] positions;

    /** For numbers too wide for a long, positions are places in these sorted values. NULL's place follows them. */
    private final BigInteger @Nullable [] values;

    /** Null where cells are only the same or different. */
    private final @Nullable Window window;

    /** The items whose range is more than their position. */
    private final BitSet references = new BitSet();

    private Axis(long[] positions, BigInteger @Nullable [] values, @Nullable Window window, int from, int to) {
        this.positions = positions;
        this.values = values;
        this.window = window;
        references.set(from, to);
    }

    /** An axis on which the given items, one whole side, accept the values in their window. NULL accepts only NULL. */
    static Axis of(Aligned columns, Window window, int from, int to) {
        WordColumn both = (WordColumn) Column.concat(List.of(columns.left(), columns.right()));
        boolean fitsLongs = both.isNarrow();
        for (long position : both.longs()) {
            fitsLongs &= !Window.isExtreme(position);
        }
        Axis axis = fitsLongs ? new Axis(both.longs(), null, window, from, to) : ofWide(both, window, from, to);
        axis.references.andNot(both.nulls());
        return axis;
    }

    private static Axis ofWide(WordColumn both, Window window, int from, int to) {
        Heap.reserve(BYTES_PER_WIDE_NUMBER * both.size());
        Ranks ranks = Ranks.of(List.of(both), both.size());
        BigInteger[] values = Arrays.stream(ranks.examples())
                .filter(item -> !both.isNull(item))
                .mapToObj(both::unscaled)
                .toArray(BigInteger[]::new);
        return new Axis(Arrays.stream(ranks.ofRow()).asLongStream().toArray(), values, window, from, to);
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
        Heap.reserve(8L * spellings.length);
        return new Axis(Arrays.stream(spellings).asLongStream().toArray(), null, null, leftCount, spellings.length);
    }

    /** Writes an item's position and range. */
    void describe(int item, long[] cells, int at) {
        long position = positions[item];
        boolean isReference = references.get(item);
        cells[at + POSITION] = position;
        cells[at + LOW] = isReference ? low(position) : position;
        cells[at + HIGH] = isReference ? high(position) : position;
    }

    private long low(long position) {
        if (window == null || values == null) {
            return window == null ? Long.MIN_VALUE : window.low(position);
        }
        int found = Arrays.binarySearch(values, window.low(values[(int) position]));
        return found < 0 ? -found - 1 : found;
    }

    private long high(long position) {
        if (window == null || values == null) {
            return window == null ? Long.MAX_VALUE : window.high(position);
        }
        int found = Arrays.binarySearch(values, window.high(values[(int) position]));
        return found < 0 ? -found - 2 : found;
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

    /** Tells whether the gap between two positions is their difference. */
    boolean ranksByDistance() {
        return window != null && values == null;
    }

    /** Returns the position that is as far from the origin on its other side, or the last one before that. */
    static long mirror(long origin, long position) {
        long mirrored = origin + (origin - position);
        if (position < origin) {
            return mirrored < origin ? Long.MAX_VALUE : mirrored;
        }
        return mirrored > origin ? Long.MIN_VALUE : mirrored;
    }

    /** Tells whether all positions in a range are equally far from an origin. */
    boolean hasOneGap(long origin, long min, long max) {
        return min == max || (window == null && (origin < min || origin > max));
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
