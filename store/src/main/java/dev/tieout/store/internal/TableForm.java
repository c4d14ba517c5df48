package dev.tieout.store.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Values;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A small table in a document, as a list of columns. */
final class TableForm {
    private TableForm() {}

    static JsonNode write(Table rows) {
        ColumnTable table = ColumnTable.of(rows);
        return Json.tree(table.columnNames().stream()
                .map(name -> write(name, table.column(name)))
                .toList());
    }

    private static JsonNode write(String name, Column column) {
        List<JsonNode> cells = IntStream.range(0, column.size())
                .mapToObj(row -> column.isNull(row) ? Json.tree(null) : ValueForm.write(column.present(row)))
                .toList();
        return Json.object("name", name, "type", Words.COLUMN_TYPE.write(column.type()), "cells", cells);
    }

    static Table read(Node node) {
        return new ColumnTable(node.items(column -> column.text("name")), node.items(TableForm::column));
    }

    private static Column column(Node node) {
        ColumnType type =
                Words.COLUMN_TYPE.read(node.only("name", "type", "cells").get("type"));
        List<Optional<Object>> cells = node.list(
                "cells",
                cell -> Optional.of(cell)
                        .filter(value -> !value.json().isNull())
                        .map(ValueForm::read));
        node.require(
                cells.stream().flatMap(Optional::stream).allMatch(cell -> Values.typeOfValue(cell) == type),
                "a column of one type");
        return Column.of(type, cells.stream().map(cell -> cell.orElse(null)).toList());
    }
}
