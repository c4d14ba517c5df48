package dev.tieout.reconcile;

import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tables for tests, written as text. */
final class Tables {
    private Tables() {}

    /**
     * Reads a header such as "Ref, Amount:NUMBER, Day:DATE" and rows such as "A, 10.50, 2026-05-01". An empty cell is
     * NULL, and an underscore is a space.
     */
    static Table of(String header, String... rows) {
        Table.Builder table = Table.builder();
        List<ColumnType> types = new ArrayList<>();
        for (String column : header.split(", ", -1)) {
            String[] parts = column.split(":", -1);
            types.add(parts.length == 1 ? ColumnType.TEXT : ColumnType.valueOf(parts[1]));
            table.column(parts[0], types.get(types.size() - 1));
        }
        for (String row : rows) {
            String[] cells = row.split(",", -1);
            table.row(IntStream.range(0, cells.length)
                    .mapToObj(i -> value(cells[i].strip(), types.get(i)))
                    .toArray());
        }
        return table.build();
    }

    private static Object value(String cell, ColumnType type) {
        return cell.isEmpty()
                ? null
                : switch (type) {
                    case TEXT -> cell.replace('_', ' ');
                    case NUMBER -> new BigDecimal(cell);
                    case FLOAT -> Double.valueOf(cell);
                    case DATE -> LocalDate.parse(cell);
                    case TIMESTAMP_NTZ -> LocalDateTime.parse(cell);
                    case TIMESTAMP_TZ -> Instant.parse(cell);
                    case BOOLEAN -> Boolean.valueOf(cell);
                };
    }

    /** Returns the matches as "1+4 2+3", by their rows' IDs. */
    static String matches(Reconciliation result) {
        Table matched = result.rows(Status.MATCHED);
        return IntStream.range(0, matched.rowCount())
                .mapToObj(row -> matched.row(row).number("MATCH_ID").longValue())
                .distinct()
                .map(id -> result.rowsOfMatch(id).stream()
                        .sorted()
                        .map(String::valueOf)
                        .collect(Collectors.joining("+")))
                .collect(Collectors.joining(" "));
    }

    static List<String> column(Table table, String name) {
        return IntStream.range(0, table.rowCount())
                .mapToObj(row -> table.row(row).text(name))
                .toList();
    }
}
