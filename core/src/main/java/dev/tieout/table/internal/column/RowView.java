package dev.tieout.table.internal.column;

import dev.tieout.table.ColumnType;
import dev.tieout.table.Row;
import dev.tieout.table.RowOrigin;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.text.Names;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A row that reads its cells from the table on demand. */
record RowView(ColumnTable table, int row) implements Row {
    @Override
    public @Nullable Object value(String column) {
        return table.column(column).value(row);
    }

    @Override
    public @Nullable String text(String column) {
        return table.column(column).text(row);
    }

    @Override
    public @Nullable BigDecimal number(String column) {
        return (BigDecimal) typed(column, ColumnType.NUMBER);
    }

    @Override
    public @Nullable LocalDate date(String column) {
        return (LocalDate) typed(column, ColumnType.DATE);
    }

    @Override
    public Optional<RowOrigin> origin() {
        return table.origin(row);
    }

    private @Nullable Object typed(String name, ColumnType type) {
        Column column = table.column(name);
        if (column.type() != type && !column.isNull(row)) {
            throw new TieoutException(
                    Code.TYPE_MISMATCH, "Column " + Names.quote(name) + " is " + column.type() + ", not " + type + ".");
        }
        return column.value(row);
    }

    @Override
    public String toString() {
        return table.columnNames().stream()
                .map(name -> name + "=" + text(name))
                .collect(Collectors.joining(", ", "{", "}"));
    }
}
