package dev.tieout.jdbc.internal;

import dev.tieout.table.internal.ColumnBuilder;
import java.sql.SQLException;

/** A growing column, and how the current row's cell gets into it. */
public record ColumnReader(ColumnBuilder builder, Cell cell) {
    /** Appends the cell of the row that the result set is on. */
    public interface Cell {
        void read() throws SQLException;
    }
}
