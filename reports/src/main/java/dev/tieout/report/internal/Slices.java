package dev.tieout.report.internal;

import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Lists;
import java.util.List;

/** Rows that are made a slice at a time, so that a format which streams never holds them all. */
record Slices(int rowCount, List<ColumnTable> tables) {
    private static final int FEWEST_ROWS = 1 << 15;

    /** Making a slice has a cost that grows with all the rows, so their number is bounded. */
    private static final int MOST_SLICES = 32;

    /** Makes the table for these places in the list of rows, which ascend. */
    interface Maker {
        ColumnTable rowsAt(int[] places);
    }

    static Slices whole(ColumnTable table) {
        return new Slices(table.rowCount(), List.of(table));
    }

    static Slices of(int rowCount, Maker maker) {
        long size = Math.max(FEWEST_ROWS, rowCount / MOST_SLICES + 1);
        return new Slices(
                rowCount,
                Lists.lazy(
                        (int) ((rowCount + size - 1) / size),
                        i -> maker.rowsAt(Rows.range((int) (i * size), (int) Math.min(rowCount, (i + 1) * size)))));
    }
}
