package dev.tieout.store.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.SubStatus;
import dev.tieout.reconcile.internal.History;
import dev.tieout.reconcile.internal.IdList;
import dev.tieout.table.internal.Require;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The stored history of one reconciliation. */
record Entries(Sql sql, String reconciliation) {
    private static final String SELECT =
            "SELECT number, token, body, row_ids, checksum FROM tieout_entry WHERE reconciliation = ?";

    record Body(
            Instant at,
            String who,
            HistoryEntry.Action action,
            String rule,
            Optional<Status> status,
            Optional<SubStatus> subStatus,
            int matchId,
            String note,
            String detail) {}

    record Stored(HistoryEntry entry, String token) {}

    /** Adds an entry under the number and the Match Id, or 0, that it has in the store. */
    void add(History link, int number, int matchId) throws SQLException {
        HistoryEntry entry = link.newest();
        Body body = new Body(
                entry.at(),
                entry.who(),
                entry.action(),
                entry.rule(),
                entry.status(),
                entry.subStatus(),
                matchId,
                entry.note(),
                entry.detail());
        int[] ids = IdList.copyOf(entry.rowIds()).ints();
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * ids.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(ids);
        String json = RecordForm.write(body).toString();
        sql.update(
                "INSERT INTO tieout_entry VALUES (?, ?, ?, ?, ?, ?)",
                reconciliation,
                number,
                link.token(),
                json,
                bytes.array(),
                checksum(number, json, bytes.array()));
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
        return sql.first(SELECT + " AND number = ?", Entries::read, reconciliation, number)
                .orElseThrow(() -> Require.invalid("Entry " + number + " of its history is missing."));
    }

    List<Stored> all() throws SQLException {
        return sql.list(SELECT + " ORDER BY number", Entries::read, reconciliation);
    }

    private static Stored read(ResultSet row) throws SQLException {
        String json = row.getString(3);
        byte[] bytes = requireNonNullElse(row.getBytes(4), new byte[0]);
        if (checksum(row.getInt(1), json, bytes) != row.getLong(5)) {
            throw Require.invalid("Entry " + row.getInt(1) + " of its history does not fit its checksum.");
        }
        Body body = RecordForm.read(Json.parse(json), Body.class);
        int[] ids = new int[bytes.length / Integer.BYTES];
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(ids);
        OptionalLong matchId = body.matchId == 0 ? OptionalLong.empty() : OptionalLong.of(body.matchId);
        return new Stored(
                new HistoryEntry(
                        row.getInt(1),
                        body.at,
                        body.who,
                        body.action,
                        body.rule,
                        new IdList(ids),
                        body.status,
                        body.subStatus,
                        matchId,
                        body.note,
                        body.detail),
                row.getString(2));
    }

    private static long checksum(int number, String json, byte[] rowIds) {
        return BlockWriter.checksum((number + json).getBytes(UTF_8), rowIds);
    }
}
