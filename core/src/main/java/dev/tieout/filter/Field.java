package dev.tieout.filter;

import static java.util.Objects.requireNonNull;

import dev.tieout.match.Tolerance;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.spec.Require;
import dev.tieout.table.internal.text.Names;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/**
 * A column in a criterion. Wherever a method takes an Object, that is a fixed value or another Field. Each
 * comparison fails as {@link #is} does.
 *
 * <pre>{@code
 * Criterion smallFee = Field.source2("Ref").startsWith("FEE").and(Field.source2("Amount").isAtLeast(-20));
 * }</pre>
 *
 * @param scope the table that has the column
 * @param name the column
 */
public record Field(Scope scope, String name) implements Operand {
    /** Which table a field belongs to. */
    public enum Scope {
        /** A report's table or, in a rule, each source in turn. */
        ANY,
        /** A reconciliation's first source. */
        SOURCE1,
        /** A reconciliation's second source. */
        SOURCE2
    }

    /** Refuses null. */
    public Field {
        requireNonNull(scope);
        requireNonNull(name);
    }

    /** Names a column of a report's table or, in a rule, one that both sources have. */
    public static Field of(String name) {
        return new Field(Scope.ANY, name);
    }

    /** Names a column of source1. */
    public static Field source1(String name) {
        return new Field(Scope.SOURCE1, name);
    }

    /** Names a column of source2. */
    public static Field source2(String name) {
        return new Field(Scope.SOURCE2, name);
    }

    /**
     * Applies an operator that was chosen at run time. WITHIN takes a Tolerance or a whole n, then the reference.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if a value is null or the operator takes other values, and
     *     {@code TYPE_MISMATCH} for a value of no column type
     */
    public Criterion is(Operator operator, Object... values) {
        if (operator != Operator.WITHIN) {
            return new Criterion.Comparison(
                    this, operator, Arrays.stream(values).map(Operand::of).toList(), Tolerance.exact());
        }
        Require.that(
                values.length == 2 && (values[0] instanceof Tolerance || values[0] instanceof Integer),
                "within takes a Tolerance or a whole number, and then the reference.");
        return within(
                values[0] instanceof Tolerance tolerance ? tolerance : Tolerance.within((Integer) values[0]),
                values[1]);
    }

    /** See {@link Operator#EQUALS}. */
    public Criterion isEqualTo(Object value) {
        return is(Operator.EQUALS, value);
    }

    /** See {@link Operator#DOES_NOT_EQUAL}. */
    public Criterion isNotEqualTo(Object value) {
        return is(Operator.DOES_NOT_EQUAL, value);
    }

    /** See {@link Operator#IS_EMPTY}. */
    public Criterion isEmpty() {
        return is(Operator.IS_EMPTY);
    }

    /** See {@link Operator#IS_NOT_EMPTY}. */
    public Criterion isNotEmpty() {
        return is(Operator.IS_NOT_EMPTY);
    }

    /** See {@link Operator#CONTAINS}. */
    public Criterion contains(Object part) {
        return is(Operator.CONTAINS, part);
    }

    /** See {@link Operator#STARTS_WITH}. */
    public Criterion startsWith(Object prefix) {
        return is(Operator.STARTS_WITH, prefix);
    }

    /** See {@link Operator#ENDS_WITH}. */
    public Criterion endsWith(Object suffix) {
        return is(Operator.ENDS_WITH, suffix);
    }

    /** See {@link Operator#IS_ANY_OF}. */
    public Criterion isAnyOf(Object... values) {
        return is(Operator.IS_ANY_OF, values);
    }

    /** See {@link Operator#IS_ANY_OF}. */
    public Criterion isAnyOf(Collection<?> values) {
        return isAnyOf(values.toArray());
    }

    /** See {@link Operator#LESS_THAN}. */
    public Criterion isLessThan(Object value) {
        return is(Operator.LESS_THAN, value);
    }

    /** See {@link Operator#AT_MOST}. */
    public Criterion isAtMost(Object value) {
        return is(Operator.AT_MOST, value);
    }

    /** See {@link Operator#GREATER_THAN}. */
    public Criterion isGreaterThan(Object value) {
        return is(Operator.GREATER_THAN, value);
    }

    /** See {@link Operator#AT_LEAST}. */
    public Criterion isAtLeast(Object value) {
        return is(Operator.AT_LEAST, value);
    }

    /** See {@link Operator#BETWEEN}. */
    public Criterion between(Object low, Object high) {
        return is(Operator.BETWEEN, low, high);
    }

    /** Holds within n percent of a reference number, or n days of a reference date: see {@link Tolerance#within}. */
    public Criterion within(int n, Object reference) {
        return within(Tolerance.within(n), reference);
    }

    /** Holds within any tolerance for numbers or dates of the reference. Calendar days are UTC's. */
    public Criterion within(Tolerance tolerance, Object reference) {
        return new Criterion.Comparison(this, Operator.WITHIN, List.of(Operand.of(reference)), tolerance);
    }

    /** See {@link Operator#IS_TRUE}. */
    public Criterion isTrue() {
        return is(Operator.IS_TRUE);
    }

    /** See {@link Operator#IS_FALSE}. */
    public Criterion isFalse() {
        return is(Operator.IS_FALSE);
    }

    @Override
    public String toString() {
        return (scope == Scope.ANY ? "" : scope.name().toLowerCase(Locale.ROOT) + ".") + Names.quote(name);
    }
}
