package dev.tieout.reconcile.internal;

import dev.tieout.reconcile.HistoryEntry;
import java.util.List;

/**
 * The last thing that a person decided about one row. It is in force while the row has its {@link #mark()}.
 *
 * @param rejected the IDs of rows that a person parted, and that a refresh must not put together again: a whole match,
 *     or this row and one of the group that it left
 * @param lapsed whether a refresh ended it; it then only keeps the note
 */
public record Decision(HistoryEntry entry, List<Long> rejected, boolean lapsed) {
    public Mark mark() {
        return markOf(entry);
    }

    static Mark markOf(HistoryEntry entry) {
        return new Mark(
                entry.status().orElseThrow(),
                entry.subStatus().orElse(null),
                Mark.Origin.PERSON,
                entry.who(),
                entry.number());
    }
}
