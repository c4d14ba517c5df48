package dev.tieout.store.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.BiFunction;

/** One shelf's rows of tieout_summary, within one transaction. A reconciliation's account is empty. */
record Summaries(Sql sql, Place place) {
    private static final String SELECT =
            "SELECT name, account, body, checksum FROM tieout_summary WHERE tenant = ? AND kind = ?";

    void put(String name, String account, JsonNode summary) throws SQLException {
        String body = summary.toString();
        sql.update(
                "INSERT INTO tieout_summary VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (tenant, kind, name) DO UPDATE SET body = excluded.body, checksum = excluded.checksum",
                place.tenant(),
                place.kind(),
                name,
                account,
                body,
                checksum(name, account, body));
    }

    <T> List<T> all(BiFunction<String, Node, T> reader) throws SQLException {
        return sql.list(SELECT, row -> read(row, reader), place.tenant(), place.kind());
    }

    <T> List<T> ofAccount(String account, BiFunction<String, Node, T> reader) throws SQLException {
        return sql.list(SELECT + " AND account = ?", row -> read(row, reader), place.tenant(), place.kind(), account);
    }

    void delete(String name) throws SQLException {
        sql.update(
                "DELETE FROM tieout_summary WHERE tenant = ? AND kind = ? AND name = ?",
                place.tenant(),
                place.kind(),
                name);
    }

    private <T> T read(ResultSet row, BiFunction<String, Node, T> reader) throws SQLException {
        String name = row.getString(1);
        String body = row.getString(3);
        Checksum.require(row.getLong(4), checksum(name, row.getString(2), body), "A summary");
        return reader.apply(name, Json.parse(body));
    }

    private long checksum(String name, String account, String body) {
        return Checksum.ofText(body, place.tenant(), place.kind(), name, account);
    }
}
