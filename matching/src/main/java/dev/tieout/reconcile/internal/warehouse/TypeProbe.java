package dev.tieout.reconcile.internal.warehouse;

import dev.tieout.dialect.ExactKey;
import dev.tieout.dialect.SqlColumn;
import dev.tieout.dialect.SqlPart;
import dev.tieout.dialect.SqlWriter;
import dev.tieout.match.Condition;
import dev.tieout.match.internal.Agreement;
import dev.tieout.query.GuardedQuery;
import dev.tieout.source.GuardedSql;
import dev.tieout.source.Source;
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
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Learns a cross-check's types before the long statement runs, and refuses those that an in-memory run refuses. */
final class TypeProbe {
    private static final int SAMPLE_ROWS = 1000;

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
    private final Source source;
    private final Job job;
    private final List<SideQuery> sides;
    private final List<Sample> samples = new ArrayList<>();

    TypeProbe(GuardedQuery query, Source source, Job job) {
        this.query = query;
        this.source = source;
        this.job = job;
        List<ColumnTable> shapes = onBothSides(
                0,
                i -> SqlPart.of(
                        "SELECT * FROM {} q", SqlPart.subquery(query.queries().get(i))));
        this.sides = IntStream.range(0, 2)
                .mapToObj(i -> new SideQuery(i + 1, query.queries().get(i), shapes.get(i)))
                .toList();
    }

    List<SideQuery> sides() {
        return sides;
    }

    /** Returns a key for each condition, or one that settles nothing where equal rows need not pair first. */
    List<ExactKey> keys(List<Condition> conditions) {
        List<Optional<ExactKey>> keys = conditions.stream().map(this::key).toList();
        return keys.stream().allMatch(Optional::isPresent)
                ? keys.stream().map(Optional::orElseThrow).toList()
                : List.of(ExactKey.none());
    }

    private Optional<ExactKey> key(Condition condition) {
        SqlWriter writer = source.dialect().writer();
        List<SqlColumn> columns =
                List.of(sides.get(0).column(condition.source1()), sides.get(1).column(condition.source2()));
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
            List<ColumnTable> values = onBothSides(
                    SAMPLE_ROWS,
                    i -> SqlPart.of(
                            "WITH {} SELECT {} FROM {} WHERE {} IS NOT NULL",
                            sides.get(i).rows(),
                            columns.get(i).sql(),
                            sides.get(i).step("rows"),
                            writer.exactValue(columns.get(i))));
            Sample sample =
                    new Sample(condition, values.get(0).column(0), values.get(1).column(0));
            sample.settles();
            samples.add(sample);
        }
        return settles ? Optional.of(ExactKey.of(columns.get(0), columns.get(1), writer)) : Optional.empty();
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

    private List<ColumnTable> onBothSides(int rowLimit, IntFunction<SqlPart> statement) {
        List<GuardedSql> both = IntStream.range(0, 2)
                .mapToObj(statement)
                .map(sql -> source.dialect().writer().limit(sql, rowLimit).guard(source.dialect()))
                .toList();
        return new GuardedQuery(query.layout(), both, query.matchSpec())
                .execute(source, source, job.remainingOptions(), OptionalLong.empty()).stream()
                        .map(result -> ColumnTable.of(result.table()))
                        .toList();
    }
}
