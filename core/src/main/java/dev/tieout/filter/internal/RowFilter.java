package dev.tieout.filter.internal;

import dev.tieout.filter.Criterion;
import dev.tieout.filter.Criterion.Comparison;
import dev.tieout.filter.Field;
import dev.tieout.filter.Operand;
import dev.tieout.filter.Operator;
import dev.tieout.match.internal.Window;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Grouping;
import dev.tieout.table.internal.column.TextColumn;
import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;

/** Evaluates a criterion on the rows of one table, whatever scope its fields name, or between two. */
public final class RowFilter {
    private final ColumnTable table;
    private final String owner;
    private final Job job;

    private RowFilter(ColumnTable table, String owner, Job job) {
        this.table = table;
        this.owner = owner;
        this.job = job;
    }

    /** Returns the rows for which the criterion holds. An error calls the table by the owner's name. */
    public static BitSet matching(Criterion criterion, ColumnTable table, String owner, Job job) {
        return Rows.matching(table.rowCount(), test(criterion, table, owner, job), job);
    }

    /** As {@link #matching}, for a caller that asks about a few rows only. */
    public static IntPredicate test(Criterion criterion, ColumnTable table, String owner, Job job) {
        return new RowFilter(table, owner, job).bind(criterion);
    }

    /**
     * Returns, for each row, the first row of the other table that is linked to it, or -1. Rows are numbered through, the
     * left table's first. The order compares two rows of one table, and calls no two different rows equal.
     */
    public static int[] firstLinks(
            Criterion criterion, ColumnTable left, ColumnTable right, IntBinaryOperator order, Job job) {
        return Links.first(criterion, left, right, order, job);
    }

    private IntPredicate bind(Criterion criterion) {
        if (criterion instanceof Comparison comparison) {
            return bind(comparison);
        }
        boolean isAny = criterion instanceof Criterion.Any;
        List<Criterion> parts = isAny ? ((Criterion.Any) criterion).parts() : ((Criterion.All) criterion).parts();
        IntPredicate[] tests = parts.stream().map(this::bind).toArray(IntPredicate[]::new);
        return row -> {
            for (IntPredicate test : tests) {
                if (test.test(row) == isAny) {
                    return isAny;
                }
            }
            return !isAny;
        };
    }

    private IntPredicate bind(Comparison comparison) {
        Column column = column(comparison.field());
        Comparisons.requireOperatorFits(comparison, column);
        return switch (comparison.operator()) {
            case IS_EMPTY -> row -> isEmpty(column, row);
            case IS_NOT_EMPTY -> row -> !isEmpty(column, row);
            case IS_TRUE -> row -> Objects.equals(column.value(row), true);
            case IS_FALSE -> row -> Objects.equals(column.value(row), false);
            case BETWEEN -> bind(Comparisons.expanded(comparison));
            case IS_ANY_OF -> anyOf(comparison, column);
            case CONTAINS, STARTS_WITH, ENDS_WITH -> search(comparison, column);
            default -> compare(comparison, column);
        };
    }

    private static boolean isEmpty(Column column, int row) {
        return column.isNull(row) || (column instanceof TextColumn texts && texts.length(row) == 0);
    }

    /** A list of fixed values of one type is hashed, so that its length does not matter. */
    private IntPredicate anyOf(Comparison comparison, Column column) {
        List<Object> fixed = comparison.operands().stream()
                .filter(Operand.Value.class::isInstance)
                .map(operand -> ((Operand.Value) operand).value())
                .toList();
        if (fixed.size() < comparison.operands().size()
                || fixed.stream().map(Object::getClass).distinct().count() > 1) {
            return bind(Comparisons.expanded(comparison));
        }
        Aligned values = Comparisons.align(comparison, column, Column.of(Values.typeOfValue(fixed.get(0)), fixed));
        int[] leaders = Grouping.leaders(List.of(values.swapped()), fixed.size(), column.size(), job);
        return row ->
                leaders[fixed.size() + row] < fixed.size() && Comparisons.isUsable(column, values.leftInvalid(), row);
    }

    /** A text holds another where its UTF-8 holds the other's, so nothing is decoded. */
    private IntPredicate search(Comparison comparison, Column column) {
        Operand operand = comparison.operands().get(0);
        TextColumn texts = column.asText();
        TextColumn parts = column(operand).asText();
        int stride = operand instanceof Field ? 1 : 0;
        Operator operator = comparison.operator();
        return row -> {
            int slack = texts.length(row) - parts.length(row * stride);
            return slack >= 0
                    && !texts.isNull(row)
                    && !parts.isNull(row * stride)
                    && texts.holds(
                            row,
                            operator == Operator.ENDS_WITH ? slack : 0,
                            operator == Operator.STARTS_WITH ? 0 : slack,
                            parts,
                            row * stride);
        };
    }

    private IntPredicate compare(Comparison comparison, Column column) {
        Operand operand = comparison.operands().get(0);
        Aligned values = Comparisons.align(comparison, column, column(operand));
        Column left = values.left();
        Column right = values.right();
        int stride = operand instanceof Field ? 1 : 0;
        IntPredicate usable = row -> Comparisons.isUsable(left, values.leftInvalid(), row)
                && Comparisons.isUsable(right, values.rightInvalid(), row * stride);
        IntPredicate equal = row -> usable.test(row) && left.compare(row, right, row * stride) == 0;
        if (comparison.operator() == Operator.EQUALS) {
            return equal;
        }
        if (comparison.operator() == Operator.DOES_NOT_EQUAL) {
            return row -> !left.isNull(row) && !right.isNull(row * stride) && !equal.test(row);
        }
        Window window = Comparisons.window(comparison, values);
        if (window != null && stride == 0 && Comparisons.isUsable(right, values.rightInvalid(), 0)) {
            IntPredicate inWindow = window.around((WordColumn) right, 0, (WordColumn) left);
            return left.nulls().isEmpty() && values.leftInvalid().isEmpty() ? inWindow : usable.and(inWindow);
        }
        return row -> window != null
                && usable.test(row)
                && window.holds((WordColumn) left, row, (WordColumn) right, row * stride);
    }

    private Column column(Operand operand) {
        if (operand instanceof Field field) {
            return table.column(field.name(), owner);
        }
        Object value = ((Operand.Value) operand).value();
        return Column.of(Values.typeOfValue(value), List.of(value));
    }
}
