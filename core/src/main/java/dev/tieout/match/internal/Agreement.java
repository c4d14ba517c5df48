package dev.tieout.match.internal;

import dev.tieout.match.Condition;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Job;
import java.time.ZoneOffset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tests one condition on rows that are already paired. NULL equals NULL here; NaN equals nothing. */
public record Agreement(Aligned values, @Nullable Window window) {
    /** Refuses columns that the condition cannot compare. Days are those of UTC. */
    public static Agreement of(Condition condition, ColumnTable left, ColumnTable right, Job job) {
        return of(BoundCondition.bind(condition, left, right, ZoneOffset.UTC), job);
    }

    public static Agreement of(Condition condition, Aligned values, Job job) {
        return of(BoundCondition.bind(condition, values, ZoneOffset.UTC), job);
    }

    /** Tells whether a condition holds for equal cells, and refuses columns that it cannot compare. */
    public static boolean holdsForEqualCells(Condition condition, ColumnTable left, ColumnTable right) {
        return BoundCondition.bind(condition, left, right, ZoneOffset.UTC).acceptsEqualCells();
    }

    static Agreement of(BoundCondition condition, Job job) {
        return condition.window() != null
                ? new Agreement(condition.values(), condition.window())
                : new Agreement(Objects.requireNonNull(condition.key(job)), null);
    }

    public boolean holds(int leftRow, int rightRow) {
        if (values.leftInvalid().get(leftRow) || values.rightInvalid().get(rightRow)) {
            return false;
        }
        return (window == null
                        || values.left().isNull(leftRow)
                        || values.right().isNull(rightRow))
                ? values.left().compare(leftRow, values.right(), rightRow) == 0
                : window.holds((WordColumn) values.left(), leftRow, (WordColumn) values.right(), rightRow);
    }
}
