package dev.tieout.reconcile;

import dev.tieout.filter.Criterion;
import dev.tieout.match.ColumnPair;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.spec.HiddenImplementation;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.spec.Require;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * Which rows a screen shows, and in what order. Immutable.
 *
 * <pre>{@code
 * RowPage page = result.page(RowQuery.of(Status.OPEN).assignedTo("ana").descendingBy("Amount").page(1, 50));
 * }</pre>
 */
@Value.Immutable
@HiddenImplementation
public abstract class RowQuery {
    private static final int USUAL_SIZE = 50;

    RowQuery() {}

    /** Returns the statuses that are shown. */
    public abstract List<Status> statuses();

    /** Returns the only sub-status that is shown, if there is one. */
    public abstract Optional<SubStatus> subStatus();

    /** Returns whose rows are shown, if only one person's are. */
    public abstract Optional<String> assignee();

    /** Returns the conditions on the sources' columns. */
    public abstract List<Criterion> criteria();

    /** Returns the columns that rows are sorted by, if any. Otherwise they come in the order read. */
    public abstract Optional<ColumnPair> order();

    /** Returns whether the largest value comes first. NULL comes last either way. */
    public abstract boolean descending();

    /** Returns the page, counted from 1. */
    public abstract int number();

    /** Returns the most rows on a page. */
    public abstract int size();

    /** Asks for the first 50 rows that have one of these statuses, or any status if none is given. */
    public static RowQuery of(Status... statuses) {
        return ImmutableRowQuery.builder()
                .addStatuses(statuses.length == 0 ? Status.values() : statuses)
                .descending(false)
                .number(1)
                .size(USUAL_SIZE)
                .build();
    }

    /** Keeps the rows with this sub-status. */
    public final RowQuery only(SubStatus wanted) {
        return ImmutableRowQuery.copyOf(this).withSubStatus(wanted);
    }

    /** Keeps the rows that are assigned to this person. The empty name keeps those assigned to nobody. */
    public final RowQuery assignedTo(String person) {
        return ImmutableRowQuery.copyOf(this).withAssignee(person);
    }

    /** Keeps the rows for which this holds too. A field of one source, or one that only it has, keeps that source's rows. */
    public final RowQuery where(Criterion criterion) {
        return ImmutableRowQuery.copyOf(this).withCriteria(Lists.plus(criteria(), List.of(criterion)));
    }

    /** Sorts by a column, smallest first. */
    public final RowQuery ascendingBy(String column) {
        return ascendingBy(column, column);
    }

    /** Sorts by a column of each source, smallest first. */
    public final RowQuery ascendingBy(String source1Column, String source2Column) {
        return ImmutableRowQuery.copyOf(this)
                .withOrder(new ColumnPair(source1Column, source2Column))
                .withDescending(false);
    }

    /** Sorts by a column, largest first. */
    public final RowQuery descendingBy(String column) {
        return descendingBy(column, column);
    }

    /** Sorts by a column of each source, largest first. */
    public final RowQuery descendingBy(String source1Column, String source2Column) {
        return ImmutableRowQuery.copyOf(ascendingBy(source1Column, source2Column))
                .withDescending(true);
    }

    /**
     * Asks for one page. One past the end has no rows.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} unless both are 1 or more
     */
    public final RowQuery page(int pageNumber, int rowsPerPage) {
        Require.that(pageNumber >= 1 && rowsPerPage >= 1, "Pages count from 1, and hold one row at least.");
        return ImmutableRowQuery.copyOf(this).withNumber(pageNumber).withSize(rowsPerPage);
    }
}
