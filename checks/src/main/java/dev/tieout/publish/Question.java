package dev.tieout.publish;

import dev.tieout.table.internal.Require;
import java.time.LocalDate;
import java.util.Optional;

/**
 * A figure that someone wants, and the query that claims to give it.
 *
 * @param period the days asked about
 * @param groupColumn the column to break the figure down by, if any
 * @param monthly whether to break it down by month instead
 * @param candidate the SQL to check; a gate needs it
 */
public record Question(DateRange period, Optional<String> groupColumn, boolean monthly, Optional<String> candidate) {
    /** Refuses two groupings. */
    public Question {
        Require.that(
                groupColumn.isEmpty() || !monthly, "A question is grouped by one column or by month, not by both.");
    }

    /** Asks for one figure over these days, both included. */
    public static Question between(LocalDate first, LocalDate last) {
        return new Question(new DateRange(first, last), Optional.empty(), false, Optional.empty());
    }

    /** Asks for a figure for each value that this column has in its own table, such as {@code PRODUCTS.CATEGORY}. */
    public Question by(String column) {
        Require.that(groupColumn.isEmpty(), "A question is grouped by one column.");
        return new Question(period, Optional.of(column), monthly, candidate);
    }

    /** Asks for a figure for each month, named by its first day. */
    public Question byMonth() {
        return new Question(period, groupColumn, true, candidate);
    }

    /**
     * Gives the query to check. It returns {@code "Group"} if the question is grouped, {@code "Value"}, and
     * {@code "Items"}: how many items it counted. It may use {@code :From} and {@code :To}, the period's first and
     * last covered day.
     */
    public Question answeredBy(String sql) {
        return new Question(period, groupColumn, monthly, Optional.of(sql));
    }

    boolean isGrouped() {
        return monthly || groupColumn.isPresent();
    }

    @Override
    public String toString() {
        return period
                + (monthly
                        ? " by month"
                        : groupColumn.map(column -> " by " + column).orElse(""));
    }
}
