package dev.tieout.store.internal;

import java.sql.SQLException;

/** Creates the tables of the first release. A new store starts with them too, so there is one way to each format. */
final class Format1 {
    private static final String TABLES = """
            tieout_document (tenant TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL, body TEXT NOT NULL,
                PRIMARY KEY (tenant, kind, name));
            tieout_observation (tenant TEXT NOT NULL, name TEXT NOT NULL, number $SERIAL PRIMARY KEY,
                observed_at TEXT NOT NULL, value TEXT NOT NULL, UNIQUE (tenant, name, number));
            tieout_reconciliation (tenant TEXT NOT NULL, name TEXT NOT NULL, id TEXT NOT NULL UNIQUE,
                last_entry INTEGER NOT NULL, last_match_id INTEGER NOT NULL, snapshot_entry INTEGER NOT NULL,
                PRIMARY KEY (tenant, name));
            tieout_block (reconciliation TEXT NOT NULL, part TEXT NOT NULL, number INTEGER NOT NULL,
                checksum BIGINT NOT NULL, data $BYTES NOT NULL, PRIMARY KEY (reconciliation, part, number));
            tieout_entry (reconciliation TEXT NOT NULL, number INTEGER NOT NULL, token TEXT NOT NULL, body TEXT NOT NULL,
                row_ids $BYTES NOT NULL, checksum BIGINT NOT NULL, PRIMARY KEY (reconciliation, number), UNIQUE (reconciliation, token));
            tieout_decided_row (reconciliation TEXT NOT NULL, row_id INTEGER NOT NULL, entry INTEGER NOT NULL,
                PRIMARY KEY (reconciliation, row_id))""";

    private Format1() {}

    static void migrate(Sql sql) throws SQLException {
        for (String table : TABLES.split(";", -1)) {
            sql.update("CREATE TABLE "
                    + table.replace("$BYTES", sql.isPostgres() ? "BYTEA" : "BLOB")
                            .replace("$SERIAL", sql.isPostgres() ? "BIGSERIAL" : "INTEGER"));
        }
    }
}
