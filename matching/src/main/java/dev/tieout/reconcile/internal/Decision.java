package dev.tieout.reconcile.internal;

import dev.tieout.reconcile.HistoryEntry;
import java.util.List;

/**
 * The last thing that a person decided about one row. It is in force while the row has its {@link #mark()}.
 *
 * @param rejected the ascending IDs of a match that a person took this row out of, which a refresh must not make again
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
