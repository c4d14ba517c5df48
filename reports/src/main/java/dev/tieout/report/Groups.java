package dev.tieout.report;

import dev.tieout.report.internal.Pivot;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.spec.Require;
import java.util.List;

/** A report's rows in groups, which still need their figures. Immutable. */
public final class Groups {
    private final Report report;
    private final List<String> rowFields;
    private final List<String> columnFields;

    Groups(Report report, List<String> rowFields, List<String> columnFields) {
        this.report = report;
        this.rowFields = rowFields;
        this.columnFields = columnFields;
    }

    /**
     * Spreads the figures over a column for each combination of these fields' values, and a last one for the total.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if no field is given
     */
    public Groups pivot(String... columnFields) {
        Require.that(columnFields.length > 0, "A pivot needs a field for its columns.");
        return new Groups(report, rowFields, List.of(columnFields));
    }

    /**
     * Returns a row for each group, in ascending order with NULL last. {@link Report#totals()} has the grand totals.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if no figure is given, {@code UNKNOWN_COLUMN},
     *     {@code TYPE_MISMATCH} for a sum or an average of no number, or {@code LIMIT_EXCEEDED} if a pivot would have
     *     more than 1,000 columns or 20 million cells
     */
    public Report show(Figure... figures) {
        Require.that(figures.length > 0, "Name a figure to show, such as Figure.count().");
        Pivot pivot = new Pivot(rowFields, columnFields, List.of(figures));
        return report.reshape(pivot.columns(), (grid, job) -> grid.summarised(pivot, job));
    }

    @Override
    public String toString() {
        return "Groups by " + rowFields + (columnFields.isEmpty() ? "" : " across " + columnFields);
    }
}
