package dev.tieout.match.internal;

import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Job;
import org.jspecify.annotations.Nullable;

/**
 * A pair of columns along which candidates are nearer or further.
 *
 * @param window what one side's value accepts of the other's; null for texts, which are the same or different
 */
public record Dimension(Aligned values, @Nullable Window window, boolean leftIsReference) {
    /** NULL reaches this only where both cells are NULL, and then holds. */
    boolean holds(int leftRow, int rightRow) {
        if (window == null || values.left().isNull(leftRow)) {
            return true;
        }
        WordColumn left = (WordColumn) values.left();
        WordColumn right = (WordColumn) values.right();
        return leftIsReference
                ? window.holds(right, rightRow, left, leftRow)
                : window.holds(left, leftRow, right, rightRow);
    }

    Dimension take(int[] leftRows, int[] rightRows) {
        return new Dimension(values.take(leftRows, rightRows), window, leftIsReference);
    }

    Axis axis(Job job) {
        int leftCount = values.left().size();
        return window == null
                ? Axis.ofSpellings(values, job)
                : Axis.of(
                        values,
                        window,
                        leftIsReference ? 0 : leftCount,
                        leftCount + (leftIsReference ? 0 : values.right().size()));
    }
}
