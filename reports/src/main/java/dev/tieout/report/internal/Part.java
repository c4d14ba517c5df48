package dev.tieout.report.internal;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.check.SentQuery;
import dev.tieout.reconcile.Status;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.spec.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table within a section.
 *
 * @param key its name in JSON
 * @param slices for JSON only, the rows, where the table has just their columns
 * @param totals one row that belongs under the table's last columns
 * @param links for a reconciliation's page, how each row relates to the others; otherwise empty
 */
record Part(
        String key,
        Style style,
        String heading,
        List<String> notes,
        ColumnTable table,
        @Nullable Slices slices,
        @Nullable ColumnTable totals,
        List<Link> links) {
    enum Style {
        TABLE,
        /** A table whose last row totals the others. */
        STATEMENT,
        /** One of any number of tables with the same key. */
        LISTED,
        /** Names and values. */
        FACTS,
        /** Labels and counts, drawn on a page. */
        BARS,
        /** Rows to filter, sort and search. */
        GRID,
        /** One text, and one of any number with the same key. */
        SQL
    }

    /**
     * What goes with a row of a reconciliation. IDs are 0, and columns -1, where there is none.
     *
     * @param column the column that differs, or is NULL
     * @param nearestColumn the same column for the nearest row
     */
    record Link(
            int id,
            Status status,
            String reason,
            int matchId,
            int matchSize,
            int nearestId,
            int column,
            int nearestColumn) {}

    static Part of(String key, Style style, String heading, Table table) {
        return new Part(key, style, heading, List.of(), ColumnTable.of(table), null, null, List.of());
    }

    /** Returns a grid whose rows are made while they are written. */
    static Part streamed(String key, int rowCount, Slices.Maker maker) {
        return new Part(
                key, Style.GRID, "", List.of(), maker.rowsAt(new int[0]), Slices.of(rowCount, maker), null, List.of());
    }

    static Part sql(String heading, String sql) {
        return of(
                "sql",
                Style.SQL,
                heading,
                new TableLines("SQL").add(sql.strip()).table());
    }

    static Part statement(String heading, SentQuery query) {
        return sql(heading, query.sql())
                .noting("Source: " + query.source())
                .noting(query.queryId().map(id -> "Query id: " + id).orElse(""))
                .noting(query.values().isEmpty() ? "" : "Bound values: " + String.join(", ", query.values()));
    }

    Part noting(String note) {
        return note.isEmpty()
                ? this
                : new Part(key, style, heading, Lists.plus(notes, List.of(note)), table, slices, totals, links);
    }

    Part totalled(@Nullable ColumnTable newTotals) {
        return new Part(key, style, heading, notes, table, slices, newTotals, links);
    }

    Part linked(List<Link> newLinks) {
        return new Part(key, style, heading, notes, table, slices, totals, newLinks);
    }

    /** Returns the text of a part whose style is SQL. */
    String text() {
        return requireNonNullElse(table.column(0).text(0), "");
    }
}
