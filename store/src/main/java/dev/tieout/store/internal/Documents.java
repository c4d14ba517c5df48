package dev.tieout.store.internal;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;

/** One shelf's rows of tieout_document, within one transaction. */
record Documents(Sql sql, Place place) {
    private static final String ONE = " WHERE tenant = ? AND kind = ? AND name = ?";

    Optional<String> find(String name) throws SQLException {
        Optional<String> body = sql.first(
                "SELECT body, checksum FROM tieout_document" + ONE,
                row -> checked(name, row),
                place.tenant(),
                place.kind(),
                name);
        if (body.isEmpty()) {
            new Catalogue(sql, place).confirmAbsent(name);
        }
        return body;
    }

    /** Locks a name until the end of the transaction, which must then {@link #put} it. Returns whether it is new. */
    boolean claim(String name) throws SQLException {
        boolean isNew = sql.first(
                        "INSERT INTO tieout_document VALUES (?, ?, ?, '', 0) ON CONFLICT (tenant, kind, name)"
                                + " DO UPDATE SET checksum = tieout_document.checksum RETURNING body = '' AND checksum = 0",
                        row -> row.getBoolean(1),
                        place.tenant(),
                        place.kind(),
                        name)
                .orElseThrow();
        if (isNew) {
            new Catalogue(sql, place).add(name);
        }
        return isNew;
    }

    /** Locks a name until the end of the transaction, if it is there. */
    void lock(String name) throws SQLException {
        sql.update("UPDATE tieout_document SET checksum = checksum" + ONE, place.tenant(), place.kind(), name);
    }

    void put(String name, String body) throws SQLException {
        sql.update(
                "UPDATE tieout_document SET body = ?, checksum = ?" + ONE,
                body,
                checksum(name, body),
                place.tenant(),
                place.kind(),
                name);
    }

    boolean delete(String name) throws SQLException {
        boolean existed = sql.update("DELETE FROM tieout_document" + ONE, place.tenant(), place.kind(), name) > 0;
        if (existed) {
            new Catalogue(sql, place).remove(name);
        }
        return existed;
    }

    private String checked(String name, ResultSet row) throws SQLException {
        String body = row.getString(1);
        Checksum.require(row.getLong(2), checksum(name, body), "It");
        return body;
    }

    private long checksum(String name, String body) {
        return Checksum.ofText(body, place.tenant(), place.kind(), name);
    }
}
