package dev.tieout.report.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.report.Figure;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Numbers;
import dev.tieout.table.internal.column.WordBuilder;
import dev.tieout.table.internal.column.WordColumn;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A figure, bound to the column that it reads. */
record GroupFigures(Figure.Kind kind, @Nullable Column values) {
    private static final int EXTRA_DECIMALS = 6;
    private static final int MOST_DECIMALS = 12;

    static GroupFigures of(Figure figure, ColumnTable table) {
        return new GroupFigures(
                figure.kind(),
                figure.column()
                        .map(name ->
                                figure.kind() == Figure.Kind.COUNT ? table.column(name) : Numbers.finite(table, name))
                        .orElse(null));
    }

    Column byGroup(int[] groupOfRow, int groups) {
        long[] counts = new long[groups];
        for (int row = 0; row < groupOfRow.length; row++) {
            counts[groupOfRow[row]] += values != null && values.isNull(row) ? 0 : 1;
        }
        if (kind == Figure.Kind.COUNT) {
            return new WordColumn(ColumnType.NUMBER, 0, counts, groups, new BitSet());
        }
        WordColumn sums = Numbers.totals((WordColumn) requireNonNull(values), groupOfRow, groups);
        return kind == Figure.Kind.SUM ? nullWhereEmpty(sums, counts) : averages(sums, counts);
    }

    private static Column nullWhereEmpty(WordColumn sums, long[] counts) {
        BitSet empty = new BitSet(counts.length);
        for (int group = 0; group < counts.length; group++) {
            if (counts[group] == 0) {
                empty.set(group);
            }
        }
        return new WordColumn(ColumnType.NUMBER, sums.scale(), sums.words(), counts.length, empty);
    }

    /** Rounds as Snowflake's AVG does, so that a report and a query agree. */
    private static Column averages(WordColumn sums, long[] counts) {
        int scale = Math.max(sums.scale(), Math.min(sums.scale() + EXTRA_DECIMALS, MOST_DECIMALS));
        WordBuilder averages = new WordBuilder(ColumnType.NUMBER, counts.length, scale);
        for (int group = 0; group < counts.length; group++) {
            averages.add(
                    counts[group] == 0
                            ? null
                            : sums.decimal(group)
                                    .divide(BigDecimal.valueOf(counts[group]), scale, RoundingMode.HALF_UP));
        }
        return averages.build();
    }
}
