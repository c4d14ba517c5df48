package dev.tieout.reconcile;

import dev.tieout.table.RowOrigin;
import java.time.LocalDate;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Where one row stands.
 *
 * @param id its ID
 * @param source 1 or 2
 * @param status its status
 * @param subStatus present for Open and Matched rows
 * @param matchId present exactly when it is Matched
 * @param setBy the pass, rule or person that gave it this status; empty if none did, or the person gave no name
 * @param lastDecision the latest decision that a person made about it, even if no longer in force
 * @param firstSeen the day that it first appeared, in the zone of the run's clock
 * @param note the last note that anyone left on it, or empty
 * @param origin the file and line, or the source and position, that it came from
 * @param parentId the row that it is the {@link Remainder} of
 */
public record RowStatus(
        long id,
        int source,
        Status status,
        Optional<SubStatus> subStatus,
        OptionalLong matchId,
        String setBy,
        Optional<HistoryEntry> lastDecision,
        LocalDate firstSeen,
        String note,
        Optional<RowOrigin> origin,
        OptionalLong parentId) {
    @Override
    public String toString() {
        return "Row " + id + " (source" + source
                + origin.filter(place -> place.kind() == RowOrigin.Kind.FILE)
                        .map(place -> ", " + place)
                        .orElse("") + "): " + status.label()
                + subStatus.map(sub -> " / " + sub.label()).orElse("")
                + (matchId.isPresent() ? ", match " + matchId.getAsLong() : "")
                + (setBy.isEmpty() ? "" : ", by " + setBy)
                + (parentId.isPresent() ? ", remainder of row " + parentId.getAsLong() : "");
    }
}
