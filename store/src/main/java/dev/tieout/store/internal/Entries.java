package dev.tieout.store.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.internal.History;
import dev.tieout.reconcile.internal.IdList;
import dev.tieout.table.internal.spec.Require;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** The stored history of one reconciliation. */
record Entries(Sql sql, String reconciliation) {
    private static final String SELECT =
            "SELECT number, token, body, row_ids, checksum FROM tieout_entry WHERE reconciliation = ?";

    record Stored(HistoryEntry entry, String token) {}

    /** Adds an entry under the number and the Match Id, or 0, that it has in the store. */
    void add(History link, int number, int matchId) throws SQLException {
        HistoryEntry entry = link.newest();
        int[] ids = IdList.copyOf(entry.rowIds()).ints();
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * ids.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(ids);
        String json = EntryForm.write(entry, matchId).toString();
        sql.update(
                "INSERT INTO tieout_entry VALUES (?, ?, ?, ?, ?, ?)",
                reconciliation,
                number,
                link.token(),
                json,
                bytes.array(),
                checksum(number, link.token(), json, bytes.array()));
    }

    boolean has(History link) throws SQLException {
        return sql.first(
                        "SELECT 1 FROM tieout_entry WHERE reconciliation = ? AND token = ?",
                        row -> true,
                        reconciliation,
                        link.token())
                .isPresent();
    }

    String tokenOf(int number) throws SQLException {
        return sql.first(
                        "SELECT token FROM tieout_entry WHERE reconciliation = ? AND number = ?",
                        row -> row.getString(1),
                        reconciliation,
                        number)
                .orElse("");
    }

    List<String> tokensNewestFirst() throws SQLException {
        return sql.list(
                "SELECT token FROM tieout_entry WHERE reconciliation = ? ORDER BY number DESC",
                row -> row.getString(1),
                reconciliation);
    }

    Stored get(int number) throws SQLException {
        return sql.first(SELECT + " AND number = ?", this::read, reconciliation, number)
                .orElseThrow(() -> Require.invalid("Entry " + number + " of its history is missing."));
    }

    List<Stored> all() throws SQLException {
        return sql.list(SELECT + " ORDER BY number", this::read, reconciliation);
    }

    private Stored read(ResultSet row) throws SQLException {
        int number = row.getInt(1);
        String token = row.getString(2);
        String json = row.getString(3);
        byte[] bytes = requireNonNullElse(row.getBytes(4), new byte[0]);
        Checksum.require(row.getLong(5), checksum(number, token, json, bytes), "Entry " + number + " of its history");
        int[] ids = new int[bytes.length / Integer.BYTES];
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(ids);
        return new Stored(EntryForm.read(Json.parse(json), number, new IdList(ids)), token);
    }

    private long checksum(int number, String token, String json, byte[] rowIds) {
        return Checksum.ofBytes((number + json).getBytes(UTF_8), rowIds) ^ Checksum.ofFields(reconciliation, token);
    }
}
