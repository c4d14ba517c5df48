package dev.tieout.reconcile.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.reconcile.HistoryEntry;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries of a reconciliation, as a chain from the newest back, so that later values share the earlier ones. */
public final class History {
    public static final History EMPTY = new History(null, null);

    private final @Nullable History earlier;
    private final @Nullable HistoryEntry newest;

    private History(@Nullable History earlier, @Nullable HistoryEntry newest) {
        this.earlier = earlier;
        this.newest = newest;
    }

    public History plus(HistoryEntry entry) {
        return new History(this, entry);
    }

    public int size() {
        return newest == null ? 0 : newest.number();
    }

    /** Returns the entries with a higher number than this, oldest first. */
    public List<HistoryEntry> after(int number) {
        ArrayDeque<HistoryEntry> entries = new ArrayDeque<>();
        for (History link = this; link.size() > number; link = requireNonNull(link.earlier)) {
            entries.addFirst(requireNonNull(link.newest));
        }
        return List.copyOf(entries);
    }
}
