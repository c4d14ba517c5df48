package dev.tieout.filter;

import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.spec.Require;
import java.util.Arrays;
import java.util.List;

/** How a field is compared. No operator but {@link #IS_EMPTY} holds for NULL. */
public enum Operator {
    /** Equal values. */
    EQUALS("=", "equals"),
    /** Different values. */
    DOES_NOT_EQUAL("!=", "doesNotEqual"),
    /** NULL or the empty text. */
    IS_EMPTY("isempty", "isempty"),
    /** Neither NULL nor the empty text. */
    IS_NOT_EMPTY("isnotempty", "isnotempty"),
    /** Looks in a text, in a number's plain digits, or in a date's ISO form. Case matters. */
    CONTAINS("contains", "contains"),
    /** A text's start. Case matters. */
    STARTS_WITH("startswith", "startswith"),
    /** A text's end. Case matters. */
    ENDS_WITH("endswith", "endswith"),
    /** Equal to one of several texts or numbers. */
    IS_ANY_OF("isAnyOf", "isAnyOf"),
    /** A smaller number or an earlier time. */
    LESS_THAN("<", "lt"),
    /** Smaller, earlier or equal. */
    AT_MOST("<=", "lte"),
    /** A larger number or a later time. */
    GREATER_THAN(">", "gt"),
    /** Larger, later or equal. */
    AT_LEAST(">=", "gte"),
    /** From one bound to another, both included. */
    BETWEEN("between", "between"),
    /** Within a tolerance of the value, which is the reference. */
    WITHIN("within", "within"),
    /** A true BOOLEAN. */
    IS_TRUE("true", "true"),
    /** A false BOOLEAN. */
    IS_FALSE("false", "false");

    private final String spelling;
    private final String word;

    Operator(String spelling, String word) {
        this.spelling = spelling;
        this.word = word;
    }

    /**
     * Looks an operator up by a spelling such as "=", "equals" or "startswith", in any case.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if no operator is spelled so
     */
    public static Operator of(String spelling) {
        return Arrays.stream(values())
                .filter(operator ->
                        operator.spelling.equalsIgnoreCase(spelling) || operator.word.equalsIgnoreCase(spelling))
                .findFirst()
                .orElseThrow(() -> Require.invalid("There is no operator '" + spelling + "'. The operators are "
                        + Arrays.toString(values()) + "."));
    }

    /** Returns the operators that a rule editor can offer for a column of this type. */
    public static List<Operator> forType(ColumnType type) {
        return Arrays.stream(values())
                .filter(operator -> operator.appliesTo(type))
                .toList();
    }

    /** Returns whether a column of this type takes the operator. */
    public boolean appliesTo(ColumnType type) {
        return switch (this) {
            case EQUALS, DOES_NOT_EQUAL, IS_EMPTY, IS_NOT_EMPTY -> true;
            case CONTAINS -> type != ColumnType.BOOLEAN;
            case STARTS_WITH, ENDS_WITH -> type == ColumnType.TEXT;
            case IS_ANY_OF -> type == ColumnType.TEXT || type.isNumeric();
            case LESS_THAN, AT_MOST, GREATER_THAN, AT_LEAST, BETWEEN, WITHIN -> type.isNumeric() || type.isTemporal();
            case IS_TRUE, IS_FALSE -> type == ColumnType.BOOLEAN;
        };
    }

    boolean takes(int operands) {
        return switch (this) {
            case IS_EMPTY, IS_NOT_EMPTY, IS_TRUE, IS_FALSE -> operands == 0;
            case BETWEEN -> operands == 2;
            case IS_ANY_OF -> operands >= 1;
            default -> operands == 1;
        };
    }

    /** Returns the spelling that {@link #of} reads back. */
    @Override
    public String toString() {
        return spelling;
    }
}
