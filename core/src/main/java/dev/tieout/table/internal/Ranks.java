package dev.tieout.table.internal;

import java.util.List;

/**
 * The distinct keys of some rows in ascending order, with NULL last.
 *
 * @param ofRow each row's place among the distinct keys
 * @param examples for each place, the first row with that key
 */
public record Ranks(int[] ofRow, int[] examples) {
    public static Ranks of(List<? extends Column> keys, int rows) {
        RowOrder order = RowOrder.ascending(keys);
        int[] sorted = order.sorted(rows);
        int[] ofRow = Heap.ints(rows);
        IntList examples = new IntList();
        for (int i = 0; i < rows; i++) {
            if (i == 0 || order.applyAsInt(sorted[i - 1], sorted[i]) != 0) {
                examples.add(sorted[i]);
            }
            ofRow[sorted[i]] = examples.size() - 1;
        }
        return new Ranks(ofRow, examples.toArray());
    }
}
