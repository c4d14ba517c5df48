package dev.tieout.store.internal;

import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.internal.Snapshot;
import dev.tieout.table.internal.spec.Require;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** One reconciliation's rows, the snapshot of their statuses and its history, within one transaction. */
record StoredReconciliation(Sql sql, Place place, String name) {
    private static final String ONE = " WHERE tenant = ? AND name = ?";

    /**
     * A reconciliation's row of tieout_reconciliation.
     *
     * @param snapshotEntry the last entry that the stored statuses include
     */
    record Head(String id, int lastEntry, int lastMatchId, int snapshotEntry) {}

    /**
     * The outcome of a save.
     *
     * @param state what is stored now, with other people's decisions; empty if the save had nothing to add
     */
    record Saved(Head head, Optional<Snapshot> state) {}

    /** Locks it until the end of the transaction, if it is there. */
    void lock() throws SQLException {
        sql.update("UPDATE tieout_reconciliation SET id = id" + ONE, place.tenant(), name);
    }

    Saved save(Reconciliation value) throws SQLException {
        Head fresh = new Head(UUID.randomUUID().toString(), 0, 0, 0);
        // Whether it inserts or not, this locks the reconciliation until the end of the transaction.
        sql.update(
                "INSERT INTO tieout_reconciliation VALUES (?, ?, ?, 0, 0, 0, ?) ON CONFLICT (tenant, name) DO UPDATE SET id = tieout_reconciliation.id",
                place.tenant(),
                name,
                fresh.id,
                checksum(fresh));
        Head before = head().orElseThrow(() -> Require.invalid("Its row cannot be found."));
        Saved saved = new Saving(this, before, Snapshot.of(value)).run();
        if (before.equals(fresh)) {
            Catalogue catalogue = new Catalogue(sql, place);
            catalogue.add(name);
            // If the name only seems new, this writer's history would replace everyone else's.
            catalogue.names();
        }
        sql.update(
                "UPDATE tieout_reconciliation SET last_entry = ?, last_match_id = ?, snapshot_entry = ?, checksum = ?"
                        + ONE,
                saved.head.lastEntry,
                saved.head.lastMatchId,
                saved.head.snapshotEntry,
                checksum(saved.head),
                place.tenant(),
                name);
        return saved;
    }

    Optional<Snapshot> find() throws SQLException {
        Optional<Head> head = head();
        if (head.isEmpty()) {
            new Catalogue(sql, place).confirmAbsent(name);
            return Optional.empty();
        }
        return Optional.of(read(head.get()));
    }

    /** Reads it as of a committed head. If it was read lately, only the entries since then come from the database. */
    Snapshot read(Head head) throws SQLException {
        Entries stored = new Entries(sql, head.id);
        RecentlyLoaded recent = place.database().recentlyLoaded();
        Snapshot known = recent.get(head.id);
        int size = known == null ? 0 : known.log().size();
        boolean continues = known != null
                && size >= head.snapshotEntry
                && size <= head.lastEntry
                && stored.tokenOf(size).equals(known.log().token());
        Snapshot state = known != null && continues
                ? known.replaying(entries(stored.after(known.log()), size, head), sql.job())
                : readWhole(stored, head);
        recent.put(head.id, state);
        return state;
    }

    private Snapshot readWhole(Entries stored, Head head) throws SQLException {
        List<Snapshot.Logged> entries = entries(stored.all(), 0, head);
        Require.that(
                head.snapshotEntry > 0 && head.snapshotEntry <= head.lastEntry, "Its statuses are as of no entry.");
        requireDecidedRows(head, entries.subList(head.snapshotEntry, entries.size()));
        Snapshot.SourceRows rows = RowsPart.read(sql, head.id);
        return Snapshot.restore(
                rows, StatusPart.read(sql, head.id, rows), head.id, entries, head.snapshotEntry, sql.job());
    }

    private static List<Snapshot.Logged> entries(List<Snapshot.Logged> found, int earlier, Head head) {
        Require.that(
                earlier + found.size() == head.lastEntry,
                "Its history has " + (earlier + found.size()) + " entries instead of " + head.lastEntry + ".");
        return found;
    }

    /** Saves find their conflicts in this table. It also shows a head that was damaged in format 1, with no checksum. */
    private void requireDecidedRows(Head head, List<Snapshot.Logged> sinceSnapshot) throws SQLException {
        Map<Long, Integer> expected = new HashMap<>();
        sinceSnapshot.forEach(stored -> Entries.claims(stored.entry())
                .forEach(id -> expected.put(id, stored.entry().number())));
        List<Map.Entry<Long, Integer>> found = sql.list(
                "SELECT row_id, entry FROM tieout_decided_row WHERE reconciliation = ?",
                row -> Map.entry(row.getLong(1), row.getInt(2)),
                head.id);
        Require.that(
                sinceSnapshot.stream().allMatch(stored -> Snapshot.canBeReplayed(stored.entry()))
                        && expected.entrySet().equals(new HashSet<>(found)),
                "Its decided rows do not agree with its history.");
    }

    private long checksum(Head head) {
        return Checksum.ofFields(head.id, head.lastEntry, head.lastMatchId, head.snapshotEntry)
                ^ Checksum.ofFields(place.tenant(), name);
    }

    private Optional<Head> head() throws SQLException {
        return sql.first(
                "SELECT id, last_entry, last_match_id, snapshot_entry, checksum FROM tieout_reconciliation" + ONE,
                row -> {
                    Head head = new Head(row.getString(1), row.getInt(2), row.getInt(3), row.getInt(4));
                    Checksum.require(row.getLong(5), checksum(head), "Its row");
                    return head;
                },
                place.tenant(),
                name);
    }

    boolean delete() throws SQLException {
        Optional<String> id = sql.first(
                "DELETE FROM tieout_reconciliation" + ONE + " RETURNING id",
                row -> row.getString(1),
                place.tenant(),
                name);
        if (id.isPresent()) {
            for (String table : List.of("tieout_block", "tieout_entry", "tieout_decided_row")) {
                sql.update("DELETE FROM " + table + " WHERE reconciliation = ?", id.get());
            }
            new Catalogue(sql, place).remove(name);
        }
        return id.isPresent();
    }
}
