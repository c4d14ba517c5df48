package dev.tieout.filter;

import dev.tieout.match.Tolerance;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.spec.Require;
import dev.tieout.table.internal.text.Wording;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A condition on rows, as immutable data. Start one from a {@link Field}. */
public sealed interface Criterion {
    /** How deep ANDs and ORs may nest. */
    int DEEPEST = 100;

    /**
     * Holds where this and the other both hold.
     *
     * @throws TieoutException with {@code LIMIT_EXCEEDED} if criteria would nest deeper than {@link #DEEPEST}
     */
    default Criterion and(Criterion other) {
        return new All(Stream.of(this, other)
                .flatMap(part -> part instanceof All all ? all.parts().stream() : Stream.of(part))
                .toList());
    }

    /**
     * Holds where this or the other holds. Calls bind left to right: a.or(b).and(c) is (a OR b) AND c.
     *
     * @throws TieoutException with {@code LIMIT_EXCEEDED} if criteria would nest deeper than {@link #DEEPEST}
     */
    default Criterion or(Criterion other) {
        return new Any(Stream.of(this, other)
                .flatMap(part -> part instanceof Any any ? any.parts().stream() : Stream.of(part))
                .toList());
    }

    /** Returns the columns that it names, in order and with repeats. */
    List<Field> fields();

    /**
     * A field, an operator, and what the operator needs.
     *
     * @param field the left-hand side
     * @param operator the comparison
     * @param operands none, one, two for BETWEEN, or several for IS_ANY_OF
     * @param tolerance for WITHIN; exact otherwise
     */
    record Comparison(Field field, Operator operator, List<Operand> operands, Tolerance tolerance)
            implements Criterion {
        /** Refuses the wrong number of operands. */
        public Comparison {
            operands = List.copyOf(operands);
            Require.that(
                    operator.takes(operands.size()),
                    "The operator " + operator + " does not take " + Wording.count(operands.size(), "value") + ".");
            Require.that(
                    operator == Operator.WITHIN || tolerance instanceof Tolerance.Exact,
                    "Only the operator within takes a tolerance.");
        }

        @Override
        public List<Field> fields() {
            return Stream.concat(
                            Stream.of(field),
                            operands.stream().filter(Field.class::isInstance).map(Field.class::cast))
                    .toList();
        }

        @Override
        public String toString() {
            String values = operands.stream()
                    .map(Operand::toString)
                    .collect(Collectors.joining(operator == Operator.BETWEEN ? " and " : ", "));
            return (field + " " + (operator == Operator.WITHIN ? tolerance + " of" : operator.toString()) + " "
                            + (operator == Operator.IS_ANY_OF ? "(" + values + ")" : values))
                    .strip();
        }
    }

    /**
     * AND.
     *
     * @param parts at least one criterion
     */
    record All(List<Criterion> parts) implements Criterion {
        /** Refuses an empty list, which would hold for every row. */
        public All {
            parts = checked(parts);
        }

        @Override
        public List<Field> fields() {
            return fieldsOf(parts);
        }

        @Override
        public String toString() {
            return join(parts, " AND ");
        }
    }

    /**
     * OR.
     *
     * @param parts at least one criterion
     */
    record Any(List<Criterion> parts) implements Criterion {
        /** Refuses an empty list. */
        public Any {
            parts = checked(parts);
        }

        @Override
        public List<Field> fields() {
            return fieldsOf(parts);
        }

        @Override
        public String toString() {
            return join(parts, " OR ");
        }
    }

    private static List<Criterion> checked(List<Criterion> parts) {
        Require.that(!parts.isEmpty(), "AND and OR need at least one criterion.");
        if (depth(parts) > DEEPEST) {
            throw new TieoutException(Code.LIMIT_EXCEEDED, "Criteria may nest " + DEEPEST + " deep at most.");
        }
        return List.copyOf(parts);
    }

    private static int depth(List<Criterion> parts) {
        return 1
                + parts.stream()
                        .mapToInt(part -> part instanceof All all
                                ? depth(all.parts())
                                : part instanceof Any any ? depth(any.parts()) : 0)
                        .max()
                        .orElse(0);
    }

    private static List<Field> fieldsOf(List<Criterion> parts) {
        return parts.stream().flatMap(part -> part.fields().stream()).toList();
    }

    private static String join(List<Criterion> parts, String word) {
        return parts.stream()
                .map(part -> part instanceof Comparison ? part.toString() : "(" + part + ")")
                .collect(Collectors.joining(word));
    }
}
