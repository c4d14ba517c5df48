package dev.tieout.reconcile.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.reconcile.HistoryEntry;
import java.util.ArrayDeque;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The entries of a reconciliation, as a chain from the newest back, so that later values share the earlier ones. */
public final class History {
    public static final History EMPTY = loadedFrom("");

    private final @Nullable History earlier;
    private final @Nullable HistoryEntry newest;
    private final String origin;
    private @Nullable String token;

    private History(@Nullable History earlier, @Nullable HistoryEntry newest, String origin, @Nullable String token) {
        this.origin = origin;
        this.earlier = earlier;
        this.newest = newest;
        this.token = token;
    }

    /** Starts the history of the stored reconciliation with this id. */
    public static History loadedFrom(String origin) {
        return new History(null, null, origin, null);
    }

    /** Returns the id of the stored reconciliation that its first entries were loaded from, or "". */
    public String origin() {
        return origin;
    }

    /** Adds an entry. One that comes from a store brings its token. */
    public History plus(HistoryEntry entry, @Nullable String storedToken) {
        return new History(this, entry, origin, storedToken);
    }

    public HistoryEntry newest() {
        return requireNonNull(newest);
    }

    public History earlier() {
        return requireNonNull(earlier);
    }

    /** Returns what identifies the newest entry anywhere. Its number does not, since two people may both add a next one. */
    public synchronized String token() {
        if (token == null) {
            token = UUID.randomUUID().toString();
        }
        return token;
    }

    public int size() {
        return newest == null ? 0 : newest.number();
    }

    /** Returns the entries, oldest first. */
    List<HistoryEntry> entries() {
        ArrayDeque<HistoryEntry> entries = new ArrayDeque<>();
        for (History link = this; link.size() > 0; link = link.earlier()) {
            entries.addFirst(link.newest());
        }
        return List.copyOf(entries);
    }
}
