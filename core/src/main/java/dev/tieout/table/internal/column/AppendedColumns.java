package dev.tieout.table.internal.column;

import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.spec.Require;
import dev.tieout.table.internal.text.Names;
import java.util.List;

/** Puts the cells of one table below those of another. */
final class AppendedColumns {
    private AppendedColumns() {}

    static List<Column> of(ColumnTable upper, ColumnTable lower) {
        List<String> names = upper.columnNames();
        Require.that(
                names.size() == lower.columnNames().size()
                        && names.stream()
                                        .map(name -> Names.resolve(lower.columnNames(), name, "The appended table"))
                                        .distinct()
                                        .count()
                                == names.size(),
                "Tables with other columns cannot be appended: one has " + String.join(", ", names) + " and the other "
                        + String.join(", ", lower.columnNames()) + ". Use select or rename first.");
        return names.stream()
                .map(name -> joined(name, upper.column(name), lower.column(name)))
                .toList();
    }

    private static Column joined(String name, Column upper, Column lower) {
        Column first = fitted(upper, lower);
        Column second = fitted(lower, first);
        if (first.type() != second.type()) {
            throw new TieoutException(
                    Code.TYPE_MISMATCH,
                    "Column " + Names.quote(name) + " is " + upper.type() + ", but " + lower.type()
                            + " in the appended table. Read both with one type.");
        }
        return Column.concat(List.of(first, second));
    }

    /** A file cannot tell the type of an empty column, nor that references which are all digits this time are text. */
    private static Column fitted(Column column, Column other) {
        if (column.type() == other.type()) {
            return column;
        }
        if (!column.hasValues()) {
            return Column.ofNulls(other.type(), column.size());
        }
        return other.type() == ColumnType.TEXT && other.hasValues() ? column.digitsAsText() : column;
    }
}
