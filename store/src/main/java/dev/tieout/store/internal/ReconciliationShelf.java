package dev.tieout.store.internal;

import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.internal.Snapshot;
import dev.tieout.store.Shelf;
import dev.tieout.table.internal.spec.Require;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Reconciliations, each as its rows, a snapshot of their statuses, and its history. */
public record ReconciliationShelf(Place place) implements Shelf<Reconciliation> {
    private static final String ONE = " WHERE tenant = ? AND name = ?";

    /**
     * A reconciliation's row of tieout_reconciliation.
     *
     * @param snapshotEntry the last entry that the stored statuses include
     */
    record Head(String id, int lastEntry, int lastMatchId, int snapshotEntry) {}

    @Override
    public void save(String name, Reconciliation value) {
        Snapshot state = Snapshot.of(value);
        place.write(Place.name(name), sql -> {
            Head fresh = new Head(UUID.randomUUID().toString(), 0, 0, 0);
            // Whether it inserts or not, this locks the reconciliation until the end of the transaction.
            sql.update(
                    "INSERT INTO tieout_reconciliation VALUES (?, ?, ?, 0, 0, 0, ?) ON CONFLICT (tenant, name) DO UPDATE SET id = tieout_reconciliation.id",
                    place.tenant(),
                    name,
                    fresh.id,
                    checksum(name, fresh));
            Head before = head(sql, name).orElseThrow(() -> Require.invalid("Its row cannot be found."));
            Head saved = new Saving(sql, name, before, state).run();
            if (before.equals(fresh)) {
                Catalogue catalogue = new Catalogue(sql, place);
                catalogue.add(name);
                // If the name only seems new, this writer's history would replace everyone else's.
                catalogue.names();
            }
            return sql.update(
                    "UPDATE tieout_reconciliation SET last_entry = ?, last_match_id = ?, snapshot_entry = ?, checksum = ?"
                            + ONE,
                    saved.lastEntry,
                    saved.lastMatchId,
                    saved.snapshotEntry,
                    checksum(name, saved),
                    place.tenant(),
                    name);
        });
    }

    @Override
    public Optional<Reconciliation> find(String name) {
        return place.read(Place.name(name), sql -> {
            Optional<Head> head = head(sql, name);
            if (head.isEmpty()) {
                new Catalogue(sql, place).confirmAbsent(name);
                return Optional.empty();
            }
            return Optional.of(read(sql, head.get()));
        });
    }

    private static Reconciliation read(Sql sql, Head head) throws SQLException {
        List<Snapshot.Logged> entries = new Entries(sql, head.id).all();
        Require.that(
                entries.size() == head.lastEntry,
                "Its history has " + entries.size() + " entries instead of " + head.lastEntry + ".");

        Require.that(
                head.snapshotEntry > 0 && head.snapshotEntry <= head.lastEntry, "Its statuses are as of no entry.");
        requireDecidedRows(sql, head, entries.subList(head.snapshotEntry, entries.size()));
        Snapshot.SourceRows rows = RowsPart.read(sql, head.id);
        return Snapshot.restore(
                rows, StatusPart.read(sql, head.id, rows), head.id, entries, head.snapshotEntry, sql.job());
    }

    /** Saves find their conflicts in this table. It also shows a head that was damaged in format 1, with no checksum. */
    private static void requireDecidedRows(Sql sql, Head head, List<Snapshot.Logged> sinceSnapshot)
            throws SQLException {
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

    private long checksum(String name, Head head) {
        return Checksum.ofFields(head.id, head.lastEntry, head.lastMatchId, head.snapshotEntry)
                ^ Checksum.ofFields(place.tenant(), name);
    }

    private Optional<Head> head(Sql sql, String name) throws SQLException {
        return sql.first(
                "SELECT id, last_entry, last_match_id, snapshot_entry, checksum FROM tieout_reconciliation" + ONE,
                row -> {
                    Head head = new Head(row.getString(1), row.getInt(2), row.getInt(3), row.getInt(4));
                    Checksum.require(row.getLong(5), checksum(name, head), "Its row");
                    return head;
                },
                place.tenant(),
                name);
    }

    @Override
    public List<String> list() {
        return place.names();
    }

    @Override
    public boolean delete(String name) {
        return place.write(Place.name(name), sql -> {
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
        });
    }

    @Override
    public String toString() {
        return place.toString();
    }
}
