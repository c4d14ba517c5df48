package dev.tieout.store.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.RefreshReport;
import dev.tieout.reconcile.internal.Snapshot;
import dev.tieout.reconcile.internal.Snapshot.Logged;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Require;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/** The stored history of one reconciliation. */
record Entries(Sql sql, String reconciliation) {
    private static final String SELECT =
            "SELECT number, token, body, row_ids, checksum FROM tieout_entry WHERE reconciliation = ?";

    /** An entry's row, whose refresh has not been read yet. */
    private record Unread(int number, String token, Node body, List<Long> rowIds) {
        Logged with(Optional<RefreshReport> report) {
            return new Logged(EntryForm.read(body, number, rowIds, report), token);
        }
    }

    /** Adds an entry under the number and the Match Ids that it has in the store. */
    void add(HistoryEntry entry, String token, int number, LongUnaryOperator storedMatchId) throws SQLException {
        int[] ids = Rows.ofIds(entry.rowIds());
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * ids.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(ids);
        String json = EntryForm.write(entry, storedMatchId).toString();
        if (entry.effects().refreshReport().isPresent()) {
            RefreshForm.writePart(
                    sql, reconciliation, number, entry.effects().refreshReport().get());
        }
        sql.update(
                "INSERT INTO tieout_entry VALUES (?, ?, ?, ?, ?, ?)",
                reconciliation,
                number,
                token,
                json,
                bytes.array(),
                checksum(number, token, json, bytes.array()));
    }

    boolean has(Snapshot.Log link) throws SQLException {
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

    /** Returns an entry that is no refresh. */
    Logged get(int number) throws SQLException {
        return sql.first(SELECT + " AND number = ?", this::read, reconciliation, number)
                .orElseThrow(() -> Require.invalid("Entry " + number + " of its history is missing."))
                .with(Optional.empty());
    }

    List<Logged> all() throws SQLException {
        return after(0, number -> {
            throw Require.invalid("Its history has no entry " + number + ".");
        });
    }

    List<Logged> after(Snapshot.Log known) throws SQLException {
        return after(known.size(), number -> known.upTo(number).newest());
    }

    private List<Logged> after(int count, IntFunction<HistoryEntry> known) throws SQLException {
        List<Logged> entries = new ArrayList<>();
        for (Unread entry : sql.list(SELECT + " AND number > ? ORDER BY number", this::read, reconciliation, count)) {
            Require.that(entry.number == count + entries.size() + 1, "Its history is out of order.");
            Optional<Node> refresh = entry.body.present("refresh");
            entries.add(entry.with(
                    refresh.isEmpty()
                            ? Optional.empty()
                            : Optional.of(RefreshForm.read(
                                    refresh.get(),
                                    sql,
                                    reconciliation,
                                    entry.number,
                                    number -> number <= count
                                            ? known.apply(number)
                                            : entries.get(number - count - 1).entry()))));
        }
        return entries;
    }

    /** Returns what no two writers may both change unawares: an entry's rows and, as negative numbers, the groups that it reduced. */
    static List<Long> claims(HistoryEntry entry) {
        return entry.action().isDecision() || entry.action() == HistoryEntry.Action.ADJUST
                ? Stream.of(
                                entry.aimedAt().stream(),
                                entry.effects().reducedMatches().stream().map(id -> -id),
                                entry.effects().rejoined().stream()
                                        .flatMap(left -> Stream.of(left.id(), left.parentId())))
                        .flatMap(Function.identity())
                        .distinct()
                        .toList()
                : List.of();
    }

    private Unread read(ResultSet row) throws SQLException {
        int number = row.getInt(1);
        String token = row.getString(2);
        String json = row.getString(3);
        byte[] bytes = requireNonNullElse(row.getBytes(4), new byte[0]);
        Checksum.require(row.getLong(5), checksum(number, token, json, bytes), "Entry " + number + " of its history");
        int[] ids = new int[bytes.length / Integer.BYTES];
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(ids);
        return new Unread(number, token, Json.parse(json), Rows.asIds(ids));
    }

    private long checksum(int number, String token, String json, byte[] rowIds) {
        return Checksum.ofBytes((number + json).getBytes(UTF_8), rowIds) ^ Checksum.ofFields(reconciliation, token);
    }
}
