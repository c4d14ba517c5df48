package dev.tieout.jdbc;

import dev.tieout.table.internal.column.ColumnBuilder;
import java.sql.SQLException;

/** Collects one column of a result. {@link ResultColumn} makes these. */
public final class ColumnReader {
    /** Appends the cell of the row that the result set is on. */
    interface Cell {
        void read() throws SQLException;
    }

    final ColumnBuilder builder;
    final Cell cell;

    ColumnReader(ColumnBuilder builder, Cell cell) {
        this.builder = builder;
        this.cell = cell;
    }
}
