package dev.tieout.store.internal;

import dev.tieout.reconcile.internal.Snapshot;
import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The reconciliations that one store read last, by their stored id. The collector frees them when the host needs the room. */
final class RecentlyLoaded {
    private static final int MOST = 32;

    private final Map<String, SoftReference<Snapshot>> byId = new LinkedHashMap<>(MOST, 1, /* accessOrder= */ true);

    synchronized @Nullable Snapshot get(String id) {
        SoftReference<Snapshot> kept = byId.get(id);
        return kept == null ? null : kept.get();
    }

    synchronized void put(String id, Snapshot state) {
        byId.put(id, new SoftReference<>(state));
        if (byId.size() > MOST) {
            byId.remove(byId.keySet().iterator().next());
        }
    }

    synchronized void clear() {
        byId.clear();
    }
}
