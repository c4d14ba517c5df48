package dev.tieout.reconcile;

import dev.tieout.match.Reason;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Why a row is Open.
 *
 * @param id the Open row
 * @param reason the kind of cause
 * @param nearestId the row of the other source that came closest
 * @param field the column of this row's source that is NULL, differs or is too far off
 * @param gap source2's value minus source1's, in calendar days for dates and timestamps
 * @param text all of that as a sentence
 */
public record Explanation(
        long id, Reason reason, OptionalLong nearestId, Optional<String> field, Optional<BigDecimal> gap, String text) {
    @Override
    public String toString() {
        return "Row " + id + ": " + text;
    }
}
