package dev.tieout.filter.internal;

import dev.tieout.filter.Criterion;
import dev.tieout.filter.Criterion.Comparison;
import dev.tieout.filter.Field;
import dev.tieout.filter.Operand;
import dev.tieout.filter.Operator;
import dev.tieout.match.internal.HalfLine;
import dev.tieout.match.internal.Window;
import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.WordColumn;
import java.time.ZoneOffset;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The meaning of operators, which row filters and links between sources share. */
final class Comparisons {
    private Comparisons() {}

    static void requireOperatorFits(Comparison comparison, Column column) {
        // References that are all digits this month were read as numbers, and last month's rule still searches them.
        boolean searchesDigits = searchesText(comparison.operator())
                && column instanceof WordColumn words
                && words.type() == ColumnType.NUMBER
                && words.scale() == 0;
        if (column.hasValues() && !searchesDigits && !comparison.operator().appliesTo(column.type())) {
            throw new TieoutException(
                    Code.TYPE_MISMATCH,
                    "The operator " + comparison.operator() + " does not apply to " + comparison.field() + ", which is "
                            + column.type() + ". Its operators are " + Operator.forType(column.type()) + ".");
        }
    }

    /** Rewrites BETWEEN and IS_ANY_OF as comparisons with one operand each. */
    static Criterion expanded(Comparison comparison) {
        Field field = comparison.field();
        List<Operand> operands = comparison.operands();
        return comparison.operator() == Operator.BETWEEN
                ? field.isAtLeast(operands.get(0)).and(field.isAtMost(operands.get(1)))
                : new Criterion.Any(operands.stream().map(field::isEqualTo).toList());
    }

    /** Returns the field's cells at the left and the operand's at the right. */
    static Aligned align(Comparison comparison, Column field, Column operand) {
        return Aligned.of(
                field,
                operand,
                comparison.field()::toString,
                comparison.operands().get(0)::toString);
    }

    /** Returns the values of the field that an operand accepts, or null if either column has no values. */
    static @Nullable Window window(Comparison comparison, Aligned values) {
        if (!values.left().hasValues() || !values.right().hasValues()) {
            return null;
        }
        Window window = !(values.left() instanceof WordColumn words)
                ? null
                : switch (comparison.operator()) {
                    case LESS_THAN -> HalfLine.BELOW;
                    case AT_MOST -> HalfLine.UP_TO;
                    case AT_LEAST -> HalfLine.FROM;
                    case GREATER_THAN -> HalfLine.ABOVE;
                    default -> Window.of(comparison.tolerance(), words, ZoneOffset.UTC);
                };
        if (window == null) {
            throw new TieoutException(
                    Code.TYPE_MISMATCH,
                    comparison + " does not apply to values that compare as " + values.type() + ".");
        }
        return window;
    }

    static boolean searchesText(Operator operator) {
        return operator == Operator.CONTAINS || operator == Operator.STARTS_WITH || operator == Operator.ENDS_WITH;
    }

    /** Returns whether a cell is neither NULL, NaN nor infinite. */
    static boolean isUsable(Column column, BitSet invalid, int row) {
        return !column.isNull(row) && !invalid.get(row);
    }
}
