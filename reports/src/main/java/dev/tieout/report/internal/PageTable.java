package dev.tieout.report.internal;

import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.RowOrder.Ranks;
import dev.tieout.table.internal.text.Wording;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** As much of a table as keeps a page quick, in the form that the template takes. */
final class PageTable {
    static final int MOST_ROWS = 5_000;
    static final int MOST_PLAIN_ROWS = 500;
    private static final int MOST_CELLS = 75_000;
    private static final int MOST_COLUMNS = 200;
    private static final int LONGEST_GRID_CELL = 300;
    private static final int LONGEST_PLAIN_CELL = 2_000;
    private static final int NEEDS_WRAPPING = 32;
    private static final int FITS_HALF_A_PAGE = 4;
    private static final Set<String> VERDICT_COLUMNS = Set.of("STATUS", "Outcome", "Result");

    private final Part part;
    private final boolean isGrid;
    private final List<String> names;
    private final ColumnTable table;

    PageTable(Part part) {
        List<String> all = part.table().columnNames();
        this.part = part;
        this.isGrid = part.style() == Part.Style.GRID;
        this.names = all.subList(0, Math.min(all.size(), MOST_COLUMNS));
        this.table = part.table()
                .select(names.toArray(String[]::new))
                .head(Math.min(rowsThatFit(names.size()), isGrid ? MOST_ROWS : MOST_PLAIN_ROWS));
    }

    static int rowsThatFit(int columns) {
        return Math.min(MOST_ROWS, MOST_CELLS / Math.max(1, Math.min(columns, MOST_COLUMNS)));
    }

    /** Says that the page leaves some things out, if it does. */
    static String cut(long shown, long all, String things, String which) {
        return shown >= all
                ? ""
                : "This page shows " + Wording.count(shown) + " of " + Wording.count(all) + " " + things + which
                        + ". Counts and totals cover all of them, and the workbook and JSON list them.";
    }

    List<String> cuts() {
        return Stream.of(
                        cut(table.rowCount(), part.table().rowCount(), "rows", ""),
                        cut(names.size(), part.table().columns().size(), "columns", ""))
                .filter(note -> !note.isEmpty())
                .toList();
    }

    boolean isWide() {
        return isGrid || part.style() == Part.Style.SQL || names.size() > FITS_HALF_A_PAGE;
    }

    Map<String, Object> model() {
        return Map.of(
                "interactive", isGrid,
                "headed", part.style() != Part.Style.FACTS,
                "columns",
                        IntStream.range(0, names.size()).mapToObj(this::column).toList(),
                "rows", IntStream.range(0, table.rowCount()).mapToObj(this::row).toList(),
                "totals", totals());
    }

    /** The browser sorts by these ranks, so its order is the library's, however many digits a number has. */
    private Map<String, Object> column(int index) {
        Column column = table.column(index);
        return Map.of(
                "label", PageText.of(names.get(index), LONGEST_GRID_CELL),
                "type", column.type().isNumeric() ? "number" : column.type().isTemporal() ? "time" : "text",
                "ranks",
                        isGrid
                                ? Arrays.stream(Ranks.of(List.of(column), column.size())
                                                .ofRow())
                                        .mapToObj(Integer::toString)
                                        .collect(Collectors.joining(","))
                                : "");
    }

    private Map<String, Object> row(int row) {
        Part.Link link = part.links().isEmpty() ? null : part.links().get(row);
        return Map.of(
                "link",
                link == null ? List.of() : List.of(link(link)),
                "cells",
                IntStream.range(0, names.size())
                        .mapToObj(i -> cell(
                                table.column(i),
                                row,
                                VERDICT_COLUMNS.contains(names.get(i)),
                                link != null && link.column() == i))
                        .toList());
    }

    private static Map<String, Object> link(Part.Link link) {
        return Map.of(
                "id", link.id(),
                "status", link.status().label(),
                "reason", link.reason(),
                "match", link.matchId(),
                "matchSize", link.matchSize(),
                "nearest", link.nearestId(),
                "nearestColumn", link.nearestColumn());
    }

    private Map<String, Object> cell(Column column, int row, boolean isVerdict, boolean differs) {
        String text = PageText.cell(
                column, row, isGrid ? LONGEST_GRID_CELL : LONGEST_PLAIN_CELL, part.style() == Part.Style.STATEMENT);
        String look = column.type().isNumeric()
                ? "number"
                : text.length() > NEEDS_WRAPPING ? "long" : isVerdict ? PageText.hue(text) : "";
        return Map.of("text", text, "class", differs ? (look + " differs").strip() : look);
    }

    private List<Map<String, Object>> totals() {
        ColumnTable totals = part.totals();
        int keys = totals == null
                ? 0
                : part.table().columns().size() - totals.columns().size();
        return totals == null || keys == 0
                ? List.of()
                : List.of(Map.of(
                        "cells",
                        IntStream.range(0, names.size())
                                .mapToObj(i -> i < keys
                                        ? Map.<String, Object>of("text", i == 0 ? "All groups" : "", "class", "")
                                        : cell(totals.column(i - keys), 0, false, false))
                                .toList()));
    }
}
