package dev.tieout.publish;

import dev.tieout.match.Tolerance;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.spec.HiddenImplementation;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.spec.Require;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.immutables.value.Value;

/**
 * Declares the truth about a figure, once, so that any query for it can be checked.
 *
 * <p>Columns and expressions are SQL. A bare column is the base table's; {@code PRODUCTS.CATEGORY} is a lookup's.
 */
@Value.Immutable
@HiddenImplementation
public abstract class Measure {
    Measure() {}

    /** Returns what evidence calls it. */
    public abstract String name();

    /** Returns the table with one row for each item. */
    public abstract Base base();

    /** Returns how items add up. */
    public abstract Aggregation aggregation();

    /** Returns the other tables, each joined by its key. */
    public abstract List<Lookup> lookups();

    /** Returns which items count; with none, all do. */
    public abstract Optional<StatusRule> statusRule();

    /** Returns the items' date, and the days for which the data is whole; a gate needs it. */
    public abstract Optional<Coverage> coverage();

    /** Returns the SQL conditions that every counted item must meet. */
    public abstract List<String> filters();

    /** Returns how far a candidate's value may be from the recomputed one. */
    public abstract Tolerance tolerance();

    @Value.Check
    final void requireToleranceForNumbers() {
        Require.that(
                !(tolerance() instanceof Tolerance.Days || tolerance() instanceof Tolerance.Ignoring),
                "A measure is a number, so its tolerance is an amount or a percentage.");
    }

    /** Starts with the name. */
    public static WithoutTable named(String name) {
        return new WithoutTable(name);
    }

    /** Joins the row of another table whose key equals this column, which may itself be an earlier lookup's. */
    public final Measure lookup(String column, String table, String key) {
        return with(new Lookup(column, table, key, Optional.empty()));
    }

    /** As {@link #lookup}, under a name of its own, for a table that is joined twice. */
    public final Measure lookupAs(String alias, String column, String table, String key) {
        return with(new Lookup(column, table, key, Optional.of(alias)));
    }

    /**
     * Counts only the items that have one of these statuses. Case matters.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if no status is given, or the measure has a status rule
     *     already
     */
    public final Measure including(String column, String... statuses) {
        return with(new StatusRule(column, StatusRule.Kind.INCLUDING, List.of(statuses)));
    }

    /**
     * Counts the items that have any other status. One that is NULL or blank never counts. Case matters.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if no status is given, or the measure has a status rule
     *     already
     */
    public final Measure excluding(String column, String... statuses) {
        return with(new StatusRule(column, StatusRule.Kind.EXCLUDING, List.of(statuses)));
    }

    /**
     * Dates the items by this column, and says that the data is whole from the first day through the last.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if first is after last
     */
    public final Measure covering(String dateColumn, LocalDate first, LocalDate last) {
        return copy().withCoverage(new Coverage(dateColumn, new DateRange(first, last)));
    }

    /** Counts only the items for which this condition holds too. */
    public final Measure where(String filter) {
        return copy().withFilters(Lists.plus(filters(), List.of(filter)));
    }

    /**
     * Accepts values this close to the recomputed ones. Item counts must still be equal.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} for a tolerance of days or text
     */
    public final Measure within(Tolerance allowed) {
        return copy().withTolerance(allowed);
    }

    private Measure with(Lookup lookup) {
        return copy().withLookups(Lists.plus(lookups(), List.of(lookup)));
    }

    private Measure with(StatusRule rule) {
        Require.that(statusRule().isEmpty(), "A measure has one status rule. List all its statuses in one call.");
        return copy().withStatusRule(rule);
    }

    private ImmutableMeasure copy() {
        return ImmutableMeasure.copyOf(this);
    }

    @Override
    public final String toString() {
        return name() + ": " + aggregation() + " from " + base().table()
                + Stream.of(
                                lookups().stream(),
                                statusRule().stream(),
                                filters().stream().map(filter -> "where " + filter),
                                coverage().stream())
                        .flatMap(parts -> parts)
                        .map(part -> ", " + part)
                        .collect(Collectors.joining())
                + (tolerance() instanceof Tolerance.Exact ? "" : ", " + tolerance());
    }

    /**
     * The table of items.
     *
     * @param table its name as SQL spells it
     * @param key the columns that identify an item
     */
    public record Base(String table, List<String> key) {
        /** Refuses an empty key. */
        public Base {
            key = List.copyOf(key);
            Require.that(!key.isEmpty(), "A measure needs the key of its table, to see that no item is there twice.");
        }
    }

    /**
     * Another table, of which each item has exactly one row.
     *
     * @param column holds the key of that row
     * @param table its name as SQL spells it
     * @param key its key column
     * @param alias what qualifies its columns, if not the last part of its name
     */
    public record Lookup(String column, String table, String key, Optional<String> alias) {
        @Override
        public String toString() {
            return column + " looks up " + table + "." + key
                    + alias.map(other -> " as " + other).orElse("");
        }
    }

    /**
     * The days for which the data is whole.
     *
     * @param dateColumn a date or a timestamp; one with a zone counts by its day in the source's zone
     * @param days inclusive
     */
    public record Coverage(String dateColumn, DateRange days) {
        @Override
        public String toString() {
            return "covering " + dateColumn + " " + days;
        }
    }

    /**
     * A measure that still needs its table.
     *
     * @param name the measure's
     */
    public record WithoutTable(String name) {
        /**
         * Names the table of items, and the column or columns that identify one.
         *
         * @throws TieoutException with {@code INVALID_ARGUMENT} if no key is given
         */
        public WithoutAggregation from(String table, String... key) {
            return new WithoutAggregation(name, new Base(table, List.of(key)));
        }
    }

    /**
     * A measure that still needs its aggregation.
     *
     * @param name the measure's
     * @param base its table
     */
    public record WithoutAggregation(String name, Base base) {
        /** Adds up a column or an expression, such as {@code PRICE * QUANTITY}. */
        public Measure sum(String value) {
            return of(Aggregation.Kind.SUM, value);
        }

        /** Counts the items. */
        public Measure count() {
            return of(Aggregation.Kind.COUNT, "1");
        }

        /** Averages a column or an expression. */
        public Measure average(String value) {
            return of(Aggregation.Kind.AVERAGE, value);
        }

        /** Counts the different values of a column or an expression. */
        public Measure distinctCount(String value) {
            return of(Aggregation.Kind.DISTINCT_COUNT, value);
        }

        private Measure of(Aggregation.Kind kind, String value) {
            return ImmutableMeasure.builder()
                    .name(name)
                    .base(base)
                    .aggregation(new Aggregation(kind, value))
                    .tolerance(Tolerance.exact())
                    .build();
        }
    }
}
