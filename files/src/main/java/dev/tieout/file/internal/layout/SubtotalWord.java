package dev.tieout.file.internal.layout;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Learns a table's own word for a subtotal, where only that and the arithmetic tell such rows from the others. */
final class SubtotalWord {
    private static final int ROWS_COMPARED = 200;

    private SubtotalWord() {}

    /** Returns the words of every row that sums the group above it and of no other row, if several do and end the table. */
    static Set<String> find(AmountColumn column, List<AmountColumn> amounts, RowShapes shapes) {
        int size = column.numbers().size();
        BitSet sums = new BitSet();
        long sum = 0;
        int start = 0;
        for (int row = 0; row < size; row++) {
            if (row - start > 1 && sum != 0 && column.equalsSum(row, sum)) {
                sums.set(row);
                start = row + 1;
                sum = 0;
            } else {
                sum += column.units()[row];
            }
        }
        // A grand total may follow the last group.
        if (sums.cardinality() < 2
                || start < size - 1
                || ChanceSums.find(amounts, shapes, sums).isPresent()) {
            return Set.of();
        }
        List<AmountColumn> filled = amounts.stream()
                .filter(other -> sums.stream().anyMatch(other::has))
                .toList();
        if (shapes.of(start - 1).mayBeEvent() && !AmountColumn.takeIn(filled, amounts, IntStream.range(0, start))) {
            return Set.of();
        }
        Set<String> words = new HashSet<>(shapes.of(start - 1).label().words());
        for (int row = 0; row < Math.min(start, ROWS_COMPARED); row++) {
            List<String> own = shapes.of(row).label().words();
            boolean isSum = sums.get(row);
            words.removeIf(word -> own.contains(word) != isSum);
        }
        return words;
    }
}
