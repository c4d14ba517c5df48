package dev.tieout.file.internal.layout;

import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Heap;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A column of numbers that a total could add up.
 *
 * @param units each value in units of its last place. Sums may wrap around, which leaves equal ones equal.
 * @param slack by how many units a sum may be off, since a spreadsheet adds digits that it does not save
 */
record AmountColumn(WordColumn numbers, long[] units, long slack) {
    private static final int LONGEST_GROUP = 100_000;
    private static final int EXACT_PLACES = 6;
    private static final int MOST_SLACK_PLACES = 12;

    static AmountColumn of(WordColumn numbers) {
        int scale = numbers.scale();
        long[] units = numbers.isNarrow()
                ? numbers.longs()
                : Heap.allocate(8L * numbers.size(), () -> new long[numbers.size()]);
        for (int row = 0; !numbers.isNarrow() && row < numbers.size(); row++) {
            units[row] = numbers.decimal(row).movePointRight(scale).longValue();
        }
        return new AmountColumn(
                numbers,
                units,
                scale <= EXACT_PLACES ? 0 : (long) Math.pow(10, Math.min(MOST_SLACK_PLACES, scale - EXACT_PLACES)));
    }

    /**
     * Whether sums of these columns take in each of the rows that has an amount. A few small debits among credits add up
     * by chance, and all rows together hardly do.
     */
    static boolean takeIn(List<AmountColumn> summed, List<AmountColumn> all, IntStream rows) {
        return rows.allMatch(row -> anyHas(summed, row) || !anyHas(all, row));
    }

    static boolean anyHas(List<AmountColumn> columns, int row) {
        for (AmountColumn column : columns) {
            if (column.has(row)) {
                return true;
            }
        }
        return false;
    }

    boolean has(int row) {
        return !numbers.isNull(row);
    }

    boolean equalsSum(int row, long sum) {
        long gap = units[row] - sum;
        return gap >= -slack && gap <= slack && has(row);
    }

    /** Whether two rows hold the same amount, in or out. */
    boolean repeats(int row, int other) {
        return Math.abs(units[row]) == Math.abs(units[other]);
    }

    /**
     * Returns the rows that each close a group: from the top, a row that holds the sum of two or more since the last such
     * row. It gives up at a group that is too long to be one.
     */
    BitSet groupSums(BitSet leftOut) {
        BitSet rows = new BitSet();
        long sum = 0;
        for (int row = 0, count = 0; row < numbers.size() && count < LONGEST_GROUP; row++) {
            if (leftOut.get(row) || units[row] == 0) {
                continue;
            }
            boolean isSum = count > 1 && equalsSum(row, sum);
            rows.set(row, isSum);
            sum = isSum ? 0 : sum + units[row];
            count = isSum ? 0 : count + 1;
        }
        return rows;
    }

    /** Returns the value, and 0 for NULL. */
    BigDecimal value(int row) {
        return has(row) ? numbers.decimal(row) : BigDecimal.ZERO;
    }

    /** Returns the sum of the rows that are not left out. */
    long sum(BitSet leftOut) {
        long sum = 0;
        for (int row = numbers.size() - 1; row >= 0; row--) {
            sum += units[row];
        }
        return sum - leftOut.stream().mapToLong(row -> units[row]).sum();
    }

    long sumOfPositive(BitSet leftOut) {
        return IntStream.range(0, numbers.size())
                .filter(row -> !leftOut.get(row))
                .mapToLong(row -> Math.max(0, units[row]))
                .sum();
    }

    BigDecimal total(BitSet leftOut) {
        return BigDecimal.valueOf(sum(leftOut), numbers.scale());
    }
}
