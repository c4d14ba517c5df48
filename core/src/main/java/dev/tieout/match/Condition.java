package dev.tieout.match;

import static java.util.Objects.requireNonNull;

import dev.tieout.table.internal.spec.Require;
import dev.tieout.table.internal.text.Names;

/**
 * One thing that two rows must agree on.
 *
 * @param source1 a column of source1
 * @param source2 a column of source2
 * @param tolerance how far their values may differ
 * @param relation how one value stands to the other
 */
public record Condition(String source1, String source2, Tolerance tolerance, Relation relation) {
    /** How the two values stand to each other. */
    public enum Relation {
        /** They are the same. */
        SAME,
        /** They are the same once source1's number has changed its sign. */
        SOURCE1_NEGATED,
        /** They are the same once source2's number has changed its sign. */
        SOURCE2_NEGATED,
        /** Source1's text has source2's value among its words. */
        INSIDE_SOURCE1,
        /** Source2's text has source1's value among its words. */
        INSIDE_SOURCE2
    }

    /** Refuses null, and a tolerance that the relation cannot take. */
    public Condition {
        requireNonNull(source1);
        requireNonNull(source2);
        requireNonNull(tolerance);
        requireNonNull(relation);
        Require.that(
                (relation != Relation.INSIDE_SOURCE1 && relation != Relation.INSIDE_SOURCE2)
                        || tolerance instanceof Tolerance.Exact
                        || tolerance instanceof Tolerance.Ignoring,
                "A reference inside a text takes no tolerance but ignoring.");
    }

    /** Asks for the same values. */
    public Condition(String source1, String source2, Tolerance tolerance) {
        this(source1, source2, tolerance, Relation.SAME);
    }

    /** Returns whether it has no tolerance. */
    public boolean isExact() {
        return tolerance instanceof Tolerance.Exact;
    }

    /** Returns whether the numbers have opposite signs. */
    public boolean isNegated() {
        return relation == Relation.SOURCE1_NEGATED || relation == Relation.SOURCE2_NEGATED;
    }

    /** Returns whether one value is sought inside the other. */
    public boolean isInside() {
        return relation == Relation.INSIDE_SOURCE1 || relation == Relation.INSIDE_SOURCE2;
    }

    /** Returns the same columns and tolerance in another relation. */
    public Condition with(Relation newRelation) {
        return new Condition(source1, source2, tolerance, newRelation);
    }

    /** Returns the column of source 1 or 2. */
    public String columnOf(int source) {
        return source == 1 ? source1 : source2;
    }

    @Override
    public String toString() {
        String sign = switch (relation) {
            case SAME, SOURCE1_NEGATED -> " = ";
            case SOURCE2_NEGATED -> " = -";
            case INSIDE_SOURCE1 -> " MENTIONS ";
            case INSIDE_SOURCE2 -> " INSIDE ";
        };
        return (relation == Relation.SOURCE1_NEGATED ? "-" : "")
                + Names.quote(source1)
                + sign
                + Names.quote(source2)
                + (isExact() ? "" : " " + tolerance);
    }
}
