package dev.tieout.table.internal.column;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.text.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lays rows out for a terminal. */
final class TextGrid {

    private TextGrid() {}

    /** Shows all of these rows, which are the first of totalRows. */
    static String of(ColumnTable table, long totalRows) {
        List<StringBuilder> lines =
                Stream.generate(StringBuilder::new).limit(table.rowCount() + 2L).toList();
        for (int i = 0; i < table.columns().size(); i++) {
            Column column = table.column(i);
            List<String> cells = new ArrayList<>(
                    List.of(Wording.printable(table.columnNames().get(i))));
            for (int row = 0; row < column.size(); row++) {
                String text = requireNonNullElse(column.text(row), "");
                // Nothing stands to the right of the last column, so it may run long.
                cells.add(
                        column.type() != ColumnType.TEXT
                                ? text
                                : Wording.printable(
                                        text,
                                        i == table.columns().size() - 1
                                                ? 4 * Wording.WIDEST_TEXT
                                                : Wording.WIDEST_TEXT));
            }
            int width = cells.stream().mapToInt(TextGrid::width).max().orElse(0);
            cells.add(1, "-".repeat(width));
            for (int line = 0; line < cells.size(); line++) {
                String cell = cells.get(line);
                String padding = " ".repeat(width - width(cell));
                lines.get(line)
                        .append(column.type().isNumeric() ? padding + cell : cell + padding)
                        .append("  ");
            }
        }
        String grid =
                lines.stream().map(line -> line.toString().stripTrailing()).collect(Collectors.joining("\n"));
        if (totalRows > table.rowCount()) {
            return grid + "\n(" + Wording.count(table.rowCount()) + " of " + Wording.count(totalRows) + " rows)";
        }
        return totalRows == 0 ? grid + "\n(no rows)" : grid;
    }

    private static int width(String text) {
        return text.codePointCount(0, text.length());
    }
}
