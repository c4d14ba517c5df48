package dev.tieout.reconcile.internal;

import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.rows.Rows;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/**
 * Rows that a pass or a rule would put together.
 *
 * @param rows ascending
 * @param groupOfItem for each of those rows, its group, counted from 0 in the order of their first rows
 */
record RowGroups(int[] rows, int[] groupOfItem, int count) {
    /** Takes the items that have a label, which is -1 or a number below the limit. */
    static RowGroups of(int[] labels, int limit, IntUnaryOperator rowOfItem) {
        int[] items = Rows.where(labels.length, item -> labels[item] >= 0);
        int[] numbers = Heap.ints(limit);
        int[] groups = new int[items.length];
        int count = 0;
        for (int i = 0; i < items.length; i++) {
            int label = labels[items[i]];
            if (numbers[label] == 0) {
                numbers[label] = ++count;
            }
            groups[i] = numbers[label] - 1;
            items[i] = rowOfItem.applyAsInt(items[i]);
        }
        return new RowGroups(items, groups, count);
    }

    /** Returns a row's group, or -1. */
    int groupOf(int row) {
        int item = Arrays.binarySearch(rows, row);
        return item < 0 ? -1 : groupOfItem[item];
    }

    /** Returns the groups that have a row which passes the test. */
    BitSet having(IntPredicate test) {
        BitSet groups = new BitSet();
        for (int item = 0; item < rows.length; item++) {
            if (test.test(rows[item])) {
                groups.set(groupOfItem[item]);
            }
        }
        return groups;
    }
}
