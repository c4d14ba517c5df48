package dev.tieout.store.internal;

import dev.tieout.reconcile.Effects;
import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.Remainder;
import dev.tieout.reconcile.internal.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps the remainders of two writers apart, each of whom gave theirs the next free ID. Such an ID is kept by neither. */
final class RemainderIds {
    /** The token of the entry that first made each remainder, or that retired its ID, as the writer knows them and as the store does. */
    private final Map<Long, String> own;

    private final Map<Long, String> stored;
    private final List<Long> contested = new ArrayList<>();
    private final long lastStoredId;
    private long lastId;

    RemainderIds(Snapshot writer, Snapshot store) {
        own = makers(writer.log());
        stored = makers(store.log());
        lastStoredId = store.lastId();
        lastId = Math.max(lastStoredId, writer.lastId());
    }

    private static Map<Long, String> makers(Snapshot.Log log) {
        Map<Long, String> makers = new HashMap<>();
        Map<Long, String> movers = new HashMap<>();
        for (Snapshot.Log link = log; link.size() > 0; link = link.earlier()) {
            for (Remainder remainder : link.newest().effects().remainders()) {
                makers.put(remainder.id(), link.token());
            }
            if (link.token().endsWith(Snapshot.REPEATED)) {
                for (Remainder moved : link.newest().effects().rejoined()) {
                    movers.put(moved.id(), link.token());
                }
            }
        }
        makers.putAll(movers);
        return makers;
    }

    /** Returns a row of an entry that is a remainder which the store has under another ID. */
    Optional<Long> misnamedIn(HistoryEntry entry) {
        return Stream.concat(
                        entry.rowIds().stream(),
                        entry.effects().rejoined().stream().flatMap(left -> Stream.of(left.id(), left.parentId())))
                .filter(id -> own.containsKey(id) && !own.get(id).equals(stored.get(id)))
                .findFirst();
    }

    /** Returns the newest entry with IDs for its remainders that the store has not given yet. */
    HistoryEntry numbered(Snapshot.Log link) {
        Effects effects = link.newest().effects();
        List<Remainder> made = new ArrayList<>();
        for (Remainder left : effects.remainders()) {
            long id = left.id();
            if (id <= lastStoredId) {
                contested.add(id);
                id = ++lastId;
            }
            stored.put(id, link.token());
            made.add(new Remainder(id, left.parentId(), left.column(), left.amount()));
        }
        return link.newest().with(effects.withRemainders(made, effects.rejoined()));
    }

    /** Returns the IDs that the store had given too, of the entries that were {@link #numbered}. */
    List<Long> contested() {
        return contested;
    }
}
