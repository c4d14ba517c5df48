package dev.tieout.match.internal;

import dev.tieout.match.Condition;
import dev.tieout.match.Reason;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Why one row has no match. Rows are numbered through, source1's first.
 *
 * @param nearest the row of the other source that came closest, or -1
 * @param field the condition that failed, if it was one
 * @param gap source2's value minus source1's, in days for dates and timestamps; null for other types
 * @param ofTotals whether the gap is between the totals of a key
 */
public record Miss(
        Reason reason,
        int nearest,
        @Nullable Condition field,
        @Nullable BigDecimal gap,
        boolean ofTotals) {
    static Miss of(Reason reason, int nearest) {
        return new Miss(reason, nearest, null, null, false);
    }
}
