package dev.tieout.store.internal;

import static dev.tieout.store.internal.Sql.ROWS_PER_BATCH;
import static java.util.Objects.requireNonNull;

import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.HistoryEntry.Action;
import dev.tieout.reconcile.internal.Snapshot;
import dev.tieout.store.internal.StoredReconciliation.Head;
import dev.tieout.store.internal.StoredReconciliation.Saved;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.text.Names;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/** One save of a reconciliation, under its lock: finds the entries that the store lacks, and adds them or refuses. */
final class Saving {
    private final Sql sql;
    private final StoredReconciliation stored;
    private final Head head;
    private final Snapshot state;
    private final Entries entries;

    /** The writer's newest entries by token, and the rest of its history, which is read only as far as needed. */
    private final Map<String, HistoryEntry> seen = new HashMap<>();

    private Snapshot.Log unread;

    Saving(StoredReconciliation stored, Head head, Snapshot state) {
        this.sql = stored.sql();
        this.stored = stored;
        this.head = head;
        this.state = state;
        this.unread = state.log();
        this.entries = new Entries(sql, head.id());
    }

    Saved run() throws SQLException {
        ArrayDeque<Snapshot.Log> unsaved = new ArrayDeque<>();
        Snapshot.Log saved = state.log();
        for (; saved.size() > 0 && (head.lastEntry() == 0 || !entries.has(saved)); saved = saved.earlier()) {
            unsaved.addFirst(saved);
        }
        if (head.lastEntry() > 0 && (saved.size() == 0 || !isWhollyStored(saved))) {
            throw conflict(
                    "another reconciliation has that name. Refresh that one to keep its decisions, use another name, or delete it first.");
        }
        if (unsaved.isEmpty()) {
            return new Saved(head, Optional.empty());
        }
        if (saved.size() < head.snapshotEntry()
                || (saved.size() != head.lastEntry() && !hasSeen(entries.tokenOf(head.snapshotEntry())))) {
            throw conflict(
                    "rules were run, decisions restored or rows refreshed in it meanwhile. Load it again, and repeat your changes.");
        }
        if (unsaved.stream().allMatch(link -> Snapshot.canBeReplayed(link.newest()))) {
            return append(unsaved, saved.size() == head.lastEntry());
        }
        if (saved.size() != head.lastEntry()) {
            throw conflict(
                    "others have saved decisions meanwhile, which these rules or this refresh did not see. Load it again, and repeat your changes.");
        }
        return new Saved(replaceSnapshot(unsaved), Optional.of(state));
    }

    /**
     * Tells whether the store has all of a history, in that order, given that it has the newest entry. Only one that was
     * loaded from another name can fail this: there, other people's entries may have come between its own.
     */
    private boolean isWhollyStored(Snapshot.Log saved) throws SQLException {
        if (saved.origin().isEmpty() || saved.origin().equals(head.id())) {
            return true;
        }
        Snapshot.Log wanted = saved;
        for (String token : entries.tokensNewestFirst()) {
            wanted = wanted.size() > 0 && wanted.token().equals(token) ? wanted.earlier() : wanted;
        }
        return wanted.size() == 0;
    }

    /** Tells whether part payments have changed the rows since they were stored. */
    private boolean hasNewRemainders() {
        for (Snapshot.Log link = state.log(); link.size() > head.snapshotEntry(); link = link.earlier()) {
            if (!link.newest().effects().remainders().isEmpty()
                    || !link.newest().effects().rejoined().isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private Head replaceSnapshot(Collection<Snapshot.Log> unsaved) throws SQLException {
        if (hasNewRemainders()
                || unsaved.stream()
                        .map(Snapshot.Log::newest)
                        .anyMatch(entry -> entry.action() == Action.RUN
                                || (entry.action() == Action.REFRESH
                                        && !entry.effects().isIdle()))) {
            RowsPart.write(sql, head.id(), state.sourceRows());
        }
        Snapshot.Statuses statuses = state.statuses();
        StatusPart.write(sql, head.id(), statuses);
        for (Snapshot.Log link : unsaved) {
            entries.add(link.newest(), link.token(), link.size(), matchId -> matchId);
        }
        sql.update("DELETE FROM tieout_decided_row WHERE reconciliation = ?", head.id());
        return new Head(
                head.id(),
                state.log().size(),
                statuses.lastMatchId(),
                state.log().size());
    }

    /**
     * Entries are numbered in the order that they reach the store. A Match Id that two writers have both given is kept by
     * neither match, so that a screen which still shows it cannot act on the wrong one.
     */
    private Saved append(Collection<Snapshot.Log> unsaved, boolean isUpToDate) throws SQLException {
        Snapshot before = isUpToDate ? state : stored.read(head);
        int number = head.lastEntry();
        int lastMatchId = Math.max(head.lastMatchId(), state.lastMatchId());
        Map<Long, Long> storedIds = new HashMap<>();
        List<Integer> contested = new ArrayList<>();
        RemainderIds remainders = isUpToDate ? null : new RemainderIds(state, before);
        for (Snapshot.Log link : unsaved) {
            HistoryEntry entry = remainders == null ? link.newest() : withStoredRemainders(link, remainders);
            requireUndecided(entry, storedIds);
            long own = entry.matchId().orElse(0);
            if (entry.action() == Action.MATCH && own <= head.lastMatchId()) {
                storedIds.put(own, (long) ++lastMatchId);
                contested.add((int) own);
            }
            add(entry, link.token(), ++number, matchId -> storedIds.getOrDefault(matchId, matchId));
        }
        Snapshot merged = isUpToDate ? state : before.replaying(entries.after(before.log()), sql.job());
        for (int matchId : contested) {
            merged = merged.renumbering(matchId, ++lastMatchId);
        }
        for (long id : remainders == null ? List.<Long>of() : remainders.contested()) {
            merged = merged.renumberingRemainder(id)
                    .orElseThrow(() -> conflict("someone else left a remainder as row " + id
                            + " meanwhile, and has worked on it. Load it again, and repeat your changes."));
        }
        while (number < merged.log().size()) {
            number++;
            Snapshot.Log link = merged.log().upTo(number);
            add(link.newest(), link.token(), number, matchId -> matchId);
        }
        return new Saved(new Head(head.id(), number, merged.lastMatchId(), head.snapshotEntry()), Optional.of(merged));
    }

    /** Refuses an entry whose rows others have decided, and learns what the store calls the writer's matches of those rows. */
    private void requireUndecided(HistoryEntry entry, Map<Long, Long> storedIds) throws SQLException {
        for (Map.Entry<Integer, Long> earlier :
                lastDecisions(Entries.claims(entry)).entrySet()) {
            Snapshot.Logged other = entries.get(earlier.getKey());
            String token = other.token();
            while (!hasSeen(token) && token.endsWith(Snapshot.REPEATED)) {
                token = token.substring(0, token.length() - Snapshot.REPEATED.length());
            }
            if (!hasSeen(token)) {
                long claim = earlier.getValue();
                throw conflict((claim < 0 ? "a row of Match Id " + -claim : "row " + claim) + " was decided meanwhile ("
                        + other.entry() + ") Load it again, and repeat your changes.");
            }
            requireNonNull(seen.get(token))
                    .matchId()
                    .ifPresent(own -> storedIds.put(own, other.entry().matchId().orElseThrow()));
        }
    }

    private HistoryEntry withStoredRemainders(Snapshot.Log link, RemainderIds remainders) {
        remainders.misnamedIn(link.newest()).ifPresent(id -> {
            throw conflict(
                    "the remainder that was row " + id
                            + " has another ID now, because someone else left one meanwhile. Load it again, and repeat your changes.");
        });
        return remainders.numbered(link);
    }

    private void add(HistoryEntry entry, String token, int number, LongUnaryOperator storedMatchId)
            throws SQLException {
        entries.add(entry, token, number, storedMatchId);
        recordDecided(Entries.claims(entry), number);
    }

    /** Returns the entries since the snapshot that last decided any of these rows, each with one of those rows. */
    private Map<Integer, Long> lastDecisions(List<Long> rowIds) throws SQLException {
        Map<Integer, Long> found = new TreeMap<>();
        for (List<Long> some : batches(rowIds)) {
            String query = "SELECT entry, row_id FROM tieout_decided_row WHERE reconciliation = ? AND row_id IN (?"
                    + ", ?".repeat(some.size() - 1) + ")";
            sql.list(
                            query,
                            row -> Map.entry(row.getInt(1), row.getLong(2)),
                            Stream.concat(Stream.of(head.id()), some.stream()).toArray())
                    .forEach(row -> found.merge(
                            row.getKey(), row.getValue(), (a, b) -> a < 0 || b < 0 ? Math.max(a, b) : Math.min(a, b)));
        }
        return found;
    }

    private void recordDecided(List<Long> rowIds, int number) throws SQLException {
        sql.updateEach(
                "INSERT INTO tieout_decided_row VALUES (?, ?, ?) ON CONFLICT (reconciliation, row_id) DO UPDATE SET entry = excluded.entry",
                Lists.lazy(rowIds.size(), i -> List.of(head.id(), rowIds.get(i), number)));
    }

    private static List<List<Long>> batches(List<Long> rowIds) {
        return Lists.lazy(
                (rowIds.size() + ROWS_PER_BATCH - 1) / ROWS_PER_BATCH,
                i -> rowIds.subList(i * ROWS_PER_BATCH, Math.min(rowIds.size(), (i + 1) * ROWS_PER_BATCH)));
    }

    private boolean hasSeen(String token) {
        for (; unread.size() > 0 && !seen.containsKey(token); unread = unread.earlier()) {
            seen.put(unread.token(), unread.newest());
        }
        return seen.containsKey(token);
    }

    private TieoutException conflict(String why) {
        return conflict(stored.name(), why);
    }

    static TieoutException conflict(String name, String why) {
        return new TieoutException(Code.CONFLICT, "Nothing was saved as " + Names.quote(name) + ": " + why);
    }
}
