package dev.tieout.reconcile.internal.warehouse;

import dev.tieout.dialect.SqlColumn;
import dev.tieout.dialect.SqlPart;
import dev.tieout.match.Condition;
import dev.tieout.match.internal.Agreement;
import dev.tieout.query.GuardedQuery;
import dev.tieout.source.GuardedSql;
import dev.tieout.source.QueryResult;
import dev.tieout.source.Source;
import dev.tieout.source.internal.HashedComparison;
import dev.tieout.source.internal.SideQuery;
import dev.tieout.source.internal.SpelledValues;
import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Job;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Learns a cross-check's types before the long statement runs, and refuses those that an in-memory run refuses. */
final class TypeProbe {
    private static final int SAMPLE_ROWS = 1000;
    private static final int ROWS_TO_WEIGH = 100;

    /** Some values of a condition's two columns. They have none only if the column has none. */
    private record Sample(Condition condition, Column left, Column right) {
        boolean settles() {
            return Agreement.holdsForEqualCells(
                    condition,
                    new ColumnTable(List.of(condition.source1()), List.of(left)),
                    new ColumnTable(List.of(condition.source2()), List.of(right)));
        }
    }

    private final GuardedQuery query;
    private final List<Source> sources;
    private final Job job;
    private final List<SideQuery> sides;
    private final List<Sample> samples = new ArrayList<>();

    /** With two sources the sides' samples have rows, which tell how many more will fit. */
    TypeProbe(GuardedQuery query, Source source1, Source source2, Job job) {
        this.query = query;
        this.sources = List.of(source1, source2);
        this.job = job;
        List<SqlPart> queries = query.queries().stream().map(SqlPart::subquery).toList();
        int rows = source1.equals(source2) ? 0 : ROWS_TO_WEIGH;
        List<QueryResult> found = onBothSides(i -> SideQuery.sampling(queries.get(i), rows, sources.get(i)));
        this.sides = IntStream.range(0, 2)
                .mapToObj(i -> new SideQuery(i + 1, sources.get(i), queries.get(i), found.get(i)))
                .toList();
    }

    List<SideQuery> sides() {
        return sides;
    }

    /** Returns each condition's columns, and whether the databases can settle the rows that are equal in them. */
    List<HashedComparison.Columns> columns(List<Condition> conditions) {
        return conditions.stream().map(this::columns).toList();
    }

    private HashedComparison.Columns columns(Condition condition) {
        List<SqlColumn> columns =
                List.of(sides.get(0).column(condition.source1()), sides.get(1).column(condition.source2()));
        SpelledValues.requireComparable(
                sides.get(0).sample(), condition.source1(), sides.get(1).sample(), condition.source2());
        ColumnType left = columns.get(0).type();
        ColumnType right = columns.get(1).type();
        boolean settles;
        boolean dependsOnValues = left != right && (left == ColumnType.TEXT || right == ColumnType.TEXT);
        try {
            settles = new Sample(condition, typical(left), typical(right)).settles();
        } catch (TieoutException unlessAColumnIsEmpty) {
            settles = false;
            dependsOnValues = true;
        }
        if (dependsOnValues) {
            List<Column> values = onBothSides(i -> someValues(sides.get(i), columns.get(i))).stream()
                    .map(result -> ColumnTable.of(result.table()).column(0))
                    .toList();
            Sample sample = new Sample(condition, values.get(0), values.get(1));
            sample.settles();
            samples.add(sample);
        }
        // A database spells JSON in its own way, which a text can equal though the fetched JSON does not.
        settles &= columns.get(0).isJson() == columns.get(1).isJson();
        return new HashedComparison.Columns(columns.get(0), columns.get(1), settles && condition.isExact(), settles);
    }

    private static GuardedSql someValues(SideQuery side, SqlColumn column) {
        SqlPart present = SqlPart.of("WHERE {} IS NOT NULL", side.writer().exactValue(column));
        return side.writer()
                .limit(side.select(column.sql(), present), SAMPLE_ROWS)
                .guard(side.source().dialect());
    }

    /** A fraction among whole numbers rules out a comparison with text, even if all the texts were settled. */
    void requireComparable(ColumnTable leftRemainder, ColumnTable rightRemainder) {
        for (Sample sample : samples) {
            Condition condition = sample.condition;
            new Sample(
                            condition,
                            Column.concat(List.of(sample.left, leftRemainder.column(condition.source1()))),
                            Column.concat(List.of(sample.right, rightRemainder.column(condition.source2()))))
                    .settles();
        }
    }

    private static Column typical(ColumnType type) {
        Object value = switch (type) {
            case TEXT -> "1";
            case NUMBER -> BigDecimal.ONE;
            case FLOAT -> 1.0;
            case DATE -> LocalDate.EPOCH;
            case TIMESTAMP_NTZ -> LocalDate.EPOCH.atStartOfDay();
            case TIMESTAMP_TZ -> Instant.EPOCH;
            case BOOLEAN -> true;
        };
        return Column.of(type, List.of(value));
    }

    private List<QueryResult> onBothSides(IntFunction<GuardedSql> statement) {
        return new GuardedQuery(query.layout(), List.of(statement.apply(0), statement.apply(1)), query.matchSpec())
                .execute(sources.get(0), sources.get(1), job.remainingOptions(), OptionalLong.empty());
    }
}
