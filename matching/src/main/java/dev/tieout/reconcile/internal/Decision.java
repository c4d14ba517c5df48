package dev.tieout.reconcile.internal;

import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.internal.Snapshot.Origin;
import java.util.List;

/**
 * The last thing that a person decided about one row. It is in force while the row has its {@link #mark()}.
 *
 * @param rejected the IDs of rows that a person parted, and that nothing automatic may put together again: a whole match,
 *     or this row and one of the group that it left
 * @param lapsedAt the number of the refresh's entry that ended it; 0 if none has, and -1 if it is not known which
 */
record Decision(HistoryEntry entry, List<Long> rejected, int lapsedAt) {
    Mark mark() {
        return markOf(entry);
    }

    boolean hasLapsed() {
        return lapsedAt != 0;
    }

    Decision lapsed(int at) {
        return new Decision(entry, rejected, at);
    }

    static Mark markOf(HistoryEntry entry) {
        return new Mark(
                entry.status().orElseThrow(),
                entry.subStatus().orElse(null),
                Origin.PERSON,
                entry.who(),
                entry.number(),
                null);
    }
}
