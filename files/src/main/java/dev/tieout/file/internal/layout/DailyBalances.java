package dev.tieout.file.internal.layout;

import dev.tieout.file.internal.layout.RowShapes.Shape;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Finds the balances that a bank puts among the amounts after each day, also where no opening balance starts them off. */
final class DailyBalances {
    private static final int ROWS_COMPARED = 200;

    private DailyBalances() {}

    /**
     * Returns the latest balance and the earlier ones, which have its label and differ from it by the rows in between.
     * It is empty if there are too few to rule out chance, or if another row with that label is no balance.
     *
     * @param latest the last row, or the first where the newest rows come first
     * @param apart rows that are not added to any sum
     */
    static BitSet find(AmountColumn column, RowShapes shapes, int latest, BitSet apart) {
        BitSet rows = new BitSet();
        Shape model = shapes.of(latest);
        boolean saysBalance = model.label().mentionsBalance();
        if (!column.has(latest) || model.label().text().isEmpty() || !(saysBalance || model.departures() > 0)) {
            return rows;
        }
        rows.set(latest);
        long[] units = column.units();
        long balance = units[latest];
        long later = balance;
        int moves = 0;
        int step = latest == 0 ? 1 : -1;
        for (int row = latest + step; row >= 0 && row < column.numbers().size(); row += step) {
            if (column.equalsSum(row, balance) && shapes.of(row).equals(model)) {
                rows.set(row);
                moves += balance == later ? 0 : 1;
                later = balance;
            } else if (!apart.get(row)) {
                balance -= units[row];
            }
        }
        boolean isCertain = moves >= (saysBalance ? 1 : 2)
                && IntStream.range(0, Math.min(ROWS_COMPARED, column.numbers().size()))
                        .map(distance -> latest + step * distance)
                        .allMatch(row -> rows.get(row) || !shapes.of(row).equals(model));
        return isCertain ? rows : new BitSet();
    }
}
