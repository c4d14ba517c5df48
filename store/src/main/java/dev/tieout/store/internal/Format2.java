package dev.tieout.store.internal;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Takes format 1 to format 2. It rewrites no document, entry or block, and leaves a checksum that did not fit unfit. */
final class Format2 {
    private final Sql sql;

    private Format2(Sql sql) {
        this.sql = sql;
    }

    static void migrate(Sql sql) throws SQLException {
        Format2 steps = new Format2(sql);
        steps.numberObservations();
        steps.addChecksums();
        steps.coverKeys();
        steps.sumNames();
        sql.update(
                "CREATE TABLE tieout_summary (tenant TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL, account TEXT NOT NULL,"
                        + " body TEXT NOT NULL, checksum BIGINT NOT NULL, PRIMARY KEY (tenant, kind, name))");
        sql.update("CREATE INDEX tieout_summary_account ON tieout_summary (tenant, kind, account)");
    }

    /** Format 1 kept failed values among the others, so none is a baseline until someone accepts it. */
    private void numberObservations() throws SQLException {
        Map<List<String>, Long> lengths = new LinkedHashMap<>();
        List<List<Object>> rows =
                sql.list("SELECT tenant, name, observed_at, value FROM tieout_observation ORDER BY number", row -> {
                    String tenant = row.getString(1);
                    String name = row.getString(2);
                    long number = lengths.merge(List.of(tenant, name), 1L, Long::sum);
                    String body = Json.whole(
                                    "time", row.getString(3), "value", row.getString(4), "status", "not_compared")
                            .toString();
                    return List.of(tenant, name, number, body, Checksum.ofText(body, tenant, name, number));
                });
        sql.update("DROP TABLE tieout_observation");
        sql.update("CREATE TABLE tieout_observation (tenant TEXT NOT NULL, name TEXT NOT NULL, number BIGINT NOT NULL,"
                + " body TEXT NOT NULL, checksum BIGINT NOT NULL, PRIMARY KEY (tenant, name, number))");
        sql.updateEach("INSERT INTO tieout_observation VALUES (?, ?, ?, ?, ?)", rows);
        sql.updateEach(
                "INSERT INTO tieout_document VALUES (?, 'observations', ?, ?)",
                lengths.entrySet().stream()
                        .map(series -> List.of(
                                series.getKey().get(0),
                                series.getKey().get(1),
                                Json.whole("length", series.getValue()).toString()))
                        .toList());
    }

    private void addChecksums() throws SQLException {
        for (String table : List.of("tieout_document", "tieout_reconciliation")) {
            sql.update("ALTER TABLE " + table + " ADD checksum BIGINT NOT NULL DEFAULT 0");
            if (sql.isPostgres()) {
                // A release that is still running then fails to save, as it does on SQLite.
                sql.update("ALTER TABLE " + table + " ALTER checksum DROP DEFAULT");
            }
        }
        setChecksums(
                "tieout_document",
                List.of("tenant", "kind", "name"),
                "body",
                row -> Checksum.ofFields(row.getString(4)));
        setChecksums(
                "tieout_reconciliation",
                List.of("tenant", "name"),
                "id, last_entry, last_match_id, snapshot_entry",
                row -> Checksum.ofFields(row.getString(3), row.getInt(4), row.getInt(5), row.getInt(6)));
    }

    private void coverKeys() throws SQLException {
        setChecksums("tieout_block", List.of("reconciliation", "part", "number"), "checksum", row -> row.getLong(4));
        setChecksums("tieout_entry", List.of("reconciliation", "token"), "checksum", row -> row.getLong(3));
    }

    /** Gives each row the checksum of its content, which is read from the columns after the key, and of its key. */
    private void setChecksums(String table, List<String> key, String columns, Sql.RowReader<Long> content)
            throws SQLException {
        List<List<Object>> rows =
                sql.list("SELECT " + String.join(", ", key) + ", " + columns + " FROM " + table, row -> {
                    List<Object> values = new ArrayList<>();
                    for (int i = 1; i <= key.size(); i++) {
                        values.add(row.getObject(i));
                    }
                    values.add(0, content.read(row) ^ Checksum.ofFields(values.toArray()));
                    return values;
                });
        sql.updateEach("UPDATE " + table + " SET checksum = ? WHERE " + String.join(" = ? AND ", key) + " = ?", rows);
    }

    private void sumNames() throws SQLException {
        sql.update(
                "CREATE TABLE tieout_shelf (tenant TEXT NOT NULL, kind TEXT NOT NULL, names BIGINT NOT NULL, PRIMARY KEY (tenant, kind))");
        sql.updateEach(
                Catalogue.ADD,
                sql.list(
                        "SELECT tenant, kind, name FROM tieout_document UNION ALL SELECT tenant, 'reconciliations', name FROM tieout_reconciliation",
                        row -> List.of(row.getString(1), row.getString(2), Catalogue.weight(row.getString(3)))));
    }
}
