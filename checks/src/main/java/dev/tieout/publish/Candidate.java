package dev.tieout.publish;

import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.Aligned;
import dev.tieout.table.internal.Column;
import dev.tieout.table.internal.ColumnTable;
import dev.tieout.table.internal.Names;
import dev.tieout.table.internal.WordColumn;
import java.util.List;

/** Brings a candidate's result into the shape of the {@link Truth}, or says why it does not fit. */
final class Candidate {
    private Candidate() {}

    static ColumnTable inShape(ColumnTable rows, Question question, Truth truth) {
        Column groups = question.isGrouped()
                ? groups(rows.column("Group", "The result"), truth.groups().column(0))
                : Column.ofNulls(ColumnType.TEXT, rows.rowCount());
        return new ColumnTable(Truth.COLUMNS, List.of(groups, numbers(rows, "Value"), numbers(rows, "Items")));
    }

    private static Column groups(Column found, Column expected) {
        // Truncating an instant gives an instant. It names a day if it is that day's start in UTC.
        Column groups = expected.type() == ColumnType.DATE
                        && found instanceof WordColumn times
                        && times.type() == ColumnType.TIMESTAMP_TZ
                ? new WordColumn(ColumnType.TIMESTAMP_NTZ, times.scale(), times.words(), times.size(), times.nulls())
                : found;
        Aligned.of(groups, expected, () -> "\"Group\"", () -> "the question's groups");
        return groups;
    }

    private static Column numbers(ColumnTable rows, String name) {
        Column column = rows.column(name, "The result");
        if (column.hasValues() && !column.type().isNumeric()) {
            throw new TieoutException(
                    Code.TYPE_MISMATCH, Names.quote(name) + " is " + column.type() + ", not a number.");
        }
        return column;
    }
}
