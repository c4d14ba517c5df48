package dev.tieout.reconcile;

import dev.tieout.table.Row;
import java.util.List;
import java.util.stream.Collectors;

/**
 * All that is known of one row.
 *
 * @param status where it stands
 * @param cells its values, in its source's columns
 * @param matchedWith the IDs of the other rows of its match
 * @param entries the entries of the history that name it, comments included, oldest first
 * @param assignee who is to deal with it, or empty
 */
public record RowStory(
        RowStatus status, Row cells, List<Long> matchedWith, List<HistoryEntry> entries, String assignee) {
    @Override
    public String toString() {
        return status + (assignee.isEmpty() ? "" : ", assigned to " + assignee) + "\n" + cells
                + entries.stream().map(entry -> "\n" + entry).collect(Collectors.joining());
    }
}
