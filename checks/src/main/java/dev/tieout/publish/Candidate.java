package dev.tieout.publish;

import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.text.Names;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Brings a candidate's result into the shape of the {@link Recomputation}, or says why it does not fit. */
final class Candidate {
    private Candidate() {}

    static ColumnTable inShape(ColumnTable rows, Question question, Recomputation recomputed, ZoneId zone) {
        Column groups = question.isGrouped()
                ? groups(rows.column("Group", "The result"), recomputed.groups().column(0), zone)
                : Column.ofNulls(ColumnType.TEXT, rows.rowCount());
        return new ColumnTable(Recomputation.COLUMNS, List.of(groups, numbers(rows, "Value"), numbers(rows, "Items")));
    }

    private static Column groups(Column found, Column expected, ZoneId zone) {
        // Truncating an instant gives an instant. It names a day if it is that day's start in the source's zone.
        Column groups = expected.type() == ColumnType.DATE && found.type() == ColumnType.TIMESTAMP_TZ
                ? Column.of(
                        ColumnType.TIMESTAMP_NTZ,
                        IntStream.range(0, found.size())
                                .<@Nullable LocalDateTime>mapToObj(row -> found.value(row) instanceof Instant instant
                                        ? LocalDateTime.ofInstant(instant, zone)
                                        : null)
                                .toList())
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
