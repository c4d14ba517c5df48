package dev.tieout.reconcile;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.filter.Criterion;
import dev.tieout.filter.Field;
import dev.tieout.match.Tolerance;
import dev.tieout.query.Diagnostic;
import dev.tieout.query.SqlCondition;
import dev.tieout.query.internal.ConditionColumns;
import dev.tieout.reconcile.internal.Mark;
import dev.tieout.reconcile.internal.SqlRules;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.spec.Require;
import dev.tieout.table.internal.text.Names;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives a status to the rows that meet a condition. Immutable.
 *
 * <p>Rules run in ascending priority, and each sets the status and Match Id of every row that it touches. So a later rule
 * overrides an earlier one, the engine, and people, unless it is {@link Draft#onlyOpen()}.
 */
public final class Rule {
    private final Draft draft;
    private final Status status;
    private final @Nullable SubStatus subStatus;
    private final List<Field> fields;
    private final @Nullable AllowedAdjustment adjustment;

    /**
     * What a rule books its matches' differences as.
     *
     * @param kind the adjustment
     * @param limit how far a match's two totals may be apart. A larger difference stays unexplained.
     */
    public record AllowedAdjustment(Adjustment kind, Tolerance limit) {
        /** Refuses a limit that is not for amounts. */
        public AllowedAdjustment {
            requireNonNull(kind);
            Require.that(
                    limit instanceof Tolerance.Amount
                            || limit instanceof Tolerance.Percent
                            || limit instanceof Tolerance.Within,
                    "An adjustment's limit is an amount or a percentage.");
        }
    }

    private Rule(Draft draft, Status status, @Nullable SubStatus subStatus, @Nullable AllowedAdjustment adjustment) {
        this.adjustment = adjustment;
        this.draft = draft;
        this.status = status;
        this.subStatus = subStatus;
        if ((draft.filter == null) == (draft.sql == null)) {
            throw refusal("has " + (draft.sql == null ? "no condition" : "both a filter and SQL")
                    + ". Give it exactly one, with when or whenSql.");
        }
        this.fields = draft.filter != null
                ? draft.filter.fields()
                : new ConditionColumns(SqlCondition.parse(requireNonNull(draft.sql))
                                .requireRunnable()
                                .text())
                        .columns().stream().map(SqlRules::field).toList();
        Set<Field.Scope> scopes = fields.stream().map(Field::scope).collect(Collectors.toSet());
        if (scopes.isEmpty()) {
            throw refusal("names no column, so it would treat every row alike.");
        }
        if (scopes.size() > 1 && scopes.contains(Field.Scope.ANY)) {
            throw refusal("names the source of some columns but not of all. Say source1 or source2 for each.");
        }
        if (status == Status.MATCHED && scopes.size() == 1) {
            throw refusal("cannot set Matched: a match needs a condition that names both source1 and source2.");
        }
    }

    /** Starts a rule, with priority 0. */
    public static Draft named(String name) {
        Require.that(!name.isBlank(), "A rule needs a name.");
        return new Draft(name, 0, false, null, null);
    }

    /**
     * Returns a rule that also books the difference inside each of its matches, up to a limit.
     *
     * @throws TieoutException with {@link TieoutException.Code#INVALID_ARGUMENT} unless the rule sets rows to Matched
     */
    public Rule adjustedAs(Adjustment kind, Tolerance limit) {
        if (status != Status.MATCHED) {
            throw refusal("makes no matches, so it has no difference to adjust.");
        }
        return new Rule(draft, status, subStatus, new AllowedAdjustment(kind, limit));
    }

    /** Returns what it books differences as. */
    public Optional<AllowedAdjustment> adjustment() {
        return Optional.ofNullable(adjustment);
    }

    /** Returns the name. */
    public String name() {
        return draft.name;
    }

    /** Returns the priority. Lower runs first. */
    public int priority() {
        return draft.priority;
    }

    /** Returns whether it sees only the rows that are Open when its turn comes. */
    public boolean isOnlyOpen() {
        return draft.onlyOpen;
    }

    /** Returns the condition of a filter rule. */
    public Optional<Criterion> filter() {
        return Optional.ofNullable(draft.filter);
    }

    /** Returns the condition of a SQL rule. */
    public Optional<String> sql() {
        return Optional.ofNullable(draft.sql);
    }

    /** Returns the columns that the condition names. */
    public List<Field> fields() {
        return fields;
    }

    /** Returns the status that it gives. */
    public Status status() {
        return status;
    }

    /** Returns the sub-status that it gives, for Open and Matched. */
    public Optional<SubStatus> subStatus() {
        return Optional.ofNullable(subStatus);
    }

    /** Returns the findings about a SQL condition, none of which stops it from running. */
    public List<Diagnostic> diagnostics() {
        return sql().map(sql -> SqlCondition.parse(sql).diagnostics()).orElse(List.of());
    }

    private TieoutException refusal(String why) {
        return Require.invalid("The rule " + Names.quote(name()) + " " + why);
    }

    private List<Object> parts() {
        return List.of(name(), priority(), isOnlyOpen(), filter(), sql(), status, subStatus(), adjustment());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Rule that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return draft + ", set to " + target()
                + (adjustment == null ? "" : ", adjusted as: " + adjustment.kind.label() + " " + adjustment.limit);
    }

    /** A rule's matches are always Auto, which goes without saying. */
    String target() {
        return Mark.describe(status, status == Status.OPEN ? subStatus : null);
    }

    /** A rule that has no target status yet. Immutable. */
    public static final class Draft {
        private final String name;
        private final int priority;
        private final boolean onlyOpen;
        private final @Nullable Criterion filter;
        private final @Nullable String sql;

        private Draft(String name, int priority, boolean onlyOpen, @Nullable Criterion filter, @Nullable String sql) {
            this.name = name;
            this.priority = priority;
            this.onlyOpen = onlyOpen;
            this.filter = filter;
            this.sql = sql;
        }

        /** Sets the priority. Lower runs first, and equal priorities run in the order given. */
        public Draft priority(int priority) {
            return new Draft(name, priority, onlyOpen, filter, sql);
        }

        /** Lets the rule see only the rows that are Open when its turn comes and that no person has put on hold. It then breaks
         * no match, and remakes none that a person undid. */
        public Draft onlyOpen() {
            return new Draft(name, priority, true, filter, sql);
        }

        /** Adds a filter condition. Given several, all must hold. */
        public Draft when(Criterion criterion) {
            return new Draft(
                    name, priority, onlyOpen, filter == null ? requireNonNull(criterion) : filter.and(criterion), sql);
        }

        /** Sets a Snowflake expression over {@code source1."Col"} and {@code source2."Col"} as the condition. */
        public Draft whenSql(String condition) {
            Require.that(sql == null, "A rule takes one SQL condition. Join the parts with AND or OR.");
            return new Draft(name, priority, onlyOpen, filter, requireNonNull(condition));
        }

        /**
         * Finishes the rule.
         *
         * @throws TieoutException with {@code INVALID_ARGUMENT} unless it has exactly one kind of condition, which for Matched names both sources
         */
        public Rule setTo(Status status) {
            return new Rule(this, status, Mark.defaultSubStatus(status), null);
        }

        /** Finishes a rule that sets rows to Open, with this sub-status. */
        public Rule setTo(SubStatus subStatus) {
            Require.that(
                    subStatus.status() == Status.OPEN || subStatus == SubStatus.AUTO,
                    "A rule's matches are always Auto.");
            return new Rule(this, subStatus.status(), subStatus, null);
        }

        @Override
        public String toString() {
            return name + " (priority " + priority + (onlyOpen ? ", only Open" : "") + "): when "
                    + (filter != null ? filter : requireNonNullElse(sql, "?"));
        }
    }
}
