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

/** Keeps the remainders of two writers apart, each of whom gave theirs the next free ID. */
final class RemainderIds {
    /** The token of the entry that first made each remainder, as the writer knows them and as the store does. */
    private final Map<Long, String> own;

    private final Map<Long, String> stored;
    private long lastId;

    RemainderIds(Snapshot writer, Snapshot store) {
        own = makers(writer.log());
        stored = makers(store.log());
        lastId = store.lastId();
    }

    private static Map<Long, String> makers(Snapshot.Log log) {
        Map<Long, String> makers = new HashMap<>();
        for (Snapshot.Log link = log; link.size() > 0; link = link.earlier()) {
            for (Remainder remainder : link.newest().effects().remainders()) {
                makers.put(remainder.id(), link.token());
            }
        }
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
            lastId = Math.max(lastId + 1, left.id());
            stored.put(lastId, link.token());
            made.add(new Remainder(lastId, left.parentId(), left.column(), left.amount()));
        }
        return link.newest().with(effects.withRemainders(made, effects.rejoined()));
    }
}
