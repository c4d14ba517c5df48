package dev.tieout.publish;

import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.spec.HiddenImplementation;
import dev.tieout.table.internal.spec.Require;
import java.time.LocalDate;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * A figure that someone wants, and the query that claims to give it.
 */
@Value.Immutable
@HiddenImplementation
public abstract class Question {
    Question() {}

    /** Returns the days asked about. */
    public abstract DateRange period();

    /** Returns the column to break the figure down by, if any. */
    public abstract Optional<String> groupColumn();

    /** Returns whether to break it down by month instead. */
    public abstract boolean monthly();

    /** Returns the SQL to check; a gate needs it. */
    public abstract Optional<String> candidate();

    @Value.Check
    final void requireOneGrouping() {
        Require.that(
                groupColumn().isEmpty() || !monthly(), "A question is grouped by one column or by month, not by both.");
    }

    /**
     * Asks for one figure over these days, both included.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if first is after last
     */
    public static Question between(LocalDate first, LocalDate last) {
        return ImmutableQuestion.builder()
                .period(new DateRange(first, last))
                .monthly(false)
                .build();
    }

    /**
     * Asks for a figure for each value that this column has in its own table, such as {@code PRODUCTS.CATEGORY}.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if it is already grouped another way
     */
    public final Question by(String column) {
        Require.that(groupColumn().isEmpty(), "A question is grouped by one column.");
        return copy().withGroupColumn(column);
    }

    /**
     * Asks for a figure for each month, named by its first day.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if it is already grouped another way
     */
    public final Question byMonth() {
        return copy().withMonthly(true);
    }

    /**
     * Gives the query to check. It returns {@code "Group"} if the question is grouped, {@code "Value"}, and
     * {@code "Items"}: how many items it counted. It may use {@code :From} and {@code :To}, the period's first and
     * last covered day.
     */
    public final Question answeredBy(String sql) {
        return copy().withCandidate(sql);
    }

    final boolean isGrouped() {
        return monthly() || groupColumn().isPresent();
    }

    private ImmutableQuestion copy() {
        return ImmutableQuestion.copyOf(this);
    }

    @Override
    public final String toString() {
        return period()
                + (monthly()
                        ? " by month"
                        : groupColumn().map(column -> " by " + column).orElse(""));
    }
}
