package dev.tieout.file.internal.layout;

import dev.tieout.file.internal.layout.RowShapes.Shape;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Tells where a bank's fee may have been taken for a total or a balance, because small round amounts add up by chance. */
final class ChanceSums {
    private static final int ROWS_COMPARED = 200;
    /** More rows than this hardly all add up by chance. */
    private static final int MOST_ROWS = 3;
    /** Among multiples of 5, a sum hits 15 easily. Among amounts with cents, 15.00 is one of 1,500 steps. */
    private static final int FEWEST_STEPS = 100;

    private ChanceSums() {}

    /** Returns the last of the found rows that may be fees, if nothing but such a sum speaks against any of them. */
    static OptionalInt find(List<AmountColumn> amounts, RowShapes shapes, BitSet found) {
        int[] rows = found.stream()
                .limit(ROWS_COMPARED)
                .filter(row -> {
                    Shape shape = shapes.of(row);
                    return shape.standsOut() && shape.mayBeEvent() && isFilledLikeOthers(amounts, row, found);
                })
                .limit(MOST_ROWS + 1)
                .toArray();
        boolean mayBeChance = rows.length > 0
                && rows.length <= MOST_ROWS
                && IntStream.of(rows).allMatch(row -> amounts.stream().anyMatch(column -> isFewSteps(column, row)));
        return mayBeChance ? OptionalInt.of(rows[rows.length - 1]) : OptionalInt.empty();
    }

    /** No fee has both a debit and a credit, or a running balance alone. */
    private static boolean isFilledLikeOthers(List<AmountColumn> amounts, int row, BitSet found) {
        return IntStream.range(0, amounts.get(0).numbers().size())
                .filter(other -> !found.get(other))
                .limit(ROWS_COMPARED)
                .anyMatch(other -> filled(amounts, other) == filled(amounts, row));
    }

    private static long filled(List<AmountColumn> amounts, int row) {
        return amounts.stream().filter(column -> column.has(row)).count();
    }

    private static boolean isFewSteps(AmountColumn column, int row) {
        long[] units = column.units();
        BigInteger step = IntStream.range(
                        0, Math.min(ROWS_COMPARED, column.numbers().size()))
                .mapToObj(other -> BigInteger.valueOf(units[other]))
                .reduce(BigInteger.valueOf(units[row]), BigInteger::gcd);
        return units[row] != 0 && Math.abs(units[row] / step.longValue()) < FEWEST_STEPS;
    }
}
