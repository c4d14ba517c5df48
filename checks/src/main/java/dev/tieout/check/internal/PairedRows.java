package dev.tieout.check.internal;

import dev.tieout.match.Condition;
import dev.tieout.match.Tolerance;
import dev.tieout.match.internal.Pairing;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.RowOrder;
import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Two tables side by side: for each line, a row of either or of both, and -1 for a side that has none.
 *
 * @param keys the key columns' values for each line, from whichever side has them
 */
public record PairedRows(int[] left, int[] right, List<Column> keys) {
    /** Pairs rows one to one on their first columns, with NULL equal to NULL and NaN to NaN. The lines are sorted by those keys. */
    public static PairedRows onKeys(ColumnTable left, ColumnTable right, int keyCount, Job job) {
        List<Condition> keys = IntStream.range(0, keyCount)
                .mapToObj(i -> new Condition(
                        left.columnNames().get(i), right.columnNames().get(i), Tolerance.exact()))
                .toList();
        SameValues same = new SameValues(left, right, keys);
        int[] partners = Pairing.partners(same.left(), same.right(), same.pass(keys), job);
        return of(
                left,
                right,
                keys,
                partners,
                Rows.where(partners.length, row -> row < left.rowCount() || partners[row] < 0));
    }

    /**
     * Makes a line of each given row, sorted by the keys.
     *
     * @param rows ascending, in the engine's numbering, where the right table's rows follow the left's
     */
    public static PairedRows of(ColumnTable left, ColumnTable right, List<Condition> keys, int[] partners, int[] rows) {
        List<Column> values = keys.stream()
                .map(key -> endToEnd(left.column(key.source1()), right.column(key.source2()), rows))
                .toList();
        int[] order = RowOrder.ascending(values).sorted(rows.length);
        int leftCount = left.rowCount();
        int[] leftRows = new int[rows.length];
        int[] rightRows = new int[rows.length];
        for (int line = 0; line < rows.length; line++) {
            int row = rows[order[line]];
            leftRows[line] = row < leftCount ? row : -1;
            rightRows[line] = Math.max(-1, (row < leftCount ? partners[row] : row) - leftCount);
        }
        return new PairedRows(
                leftRows,
                rightRows,
                values.stream().map(column -> column.take(order)).toList());
    }

    public int size() {
        return left.length;
    }

    /** Returns {@code COUNTRY = 'PT', YEAR = 2026}. */
    public String describe(int line, List<String> names) {
        return IntStream.range(0, keys.size())
                .mapToObj(i -> names.get(i) + " = " + Values.literal(keys.get(i).value(line)))
                .collect(Collectors.joining(", "));
    }

    private static Column endToEnd(Column left, Column right, int[] rows) {
        int split = Rows.countBelow(rows, left.size());
        Aligned aligned = Objects.requireNonNull(Aligned.asStored(left, right))
                .take(Arrays.copyOf(rows, split), Rows.shifted(rows, split, -left.size()));
        return Column.concat(List.of(aligned.left(), aligned.right()));
    }
}
