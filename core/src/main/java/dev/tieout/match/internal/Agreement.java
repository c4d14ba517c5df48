package dev.tieout.match.internal;

import dev.tieout.table.internal.Aligned;
import dev.tieout.table.internal.WordColumn;
import dev.tieout.table.internal.Work;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tests one condition on rows that are already paired. NULL equals NULL here; NaN equals nothing. */
public record Agreement(Aligned values, @Nullable Window window) {
    public static Agreement of(BoundCondition condition, Work work) {
        return condition.window() != null
                ? new Agreement(condition.values(), condition.window())
                : new Agreement(Objects.requireNonNull(condition.key(work)), null);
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
