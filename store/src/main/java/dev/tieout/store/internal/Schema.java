package dev.tieout.store.internal;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.sql.SQLException;
import java.util.Optional;

/** Creates the store's tables, and checks the version of their format. */
public final class Schema {
    private static final int VERSION = 1;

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

    private Schema() {}

    public static Database prepare(Database database) {
        int version = database.read(Schema::version).orElseGet(() -> database.write(Schema::create));
        if (version != VERSION) {
            throw new TieoutException(
                    Code.STORE_ERROR,
                    "The store in " + database + " has format version " + version + ", and this Tieout reads version "
                            + VERSION + ". Upgrade Tieout to open it.");
        }
        return database;
    }

    private static Optional<Integer> version(Sql sql) throws SQLException {
        String exists = sql.isPostgres()
                ? "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'tieout_format'"
                : "SELECT 1 FROM sqlite_master WHERE name = 'tieout_format'";
        return sql.first(exists, row -> true).isEmpty()
                ? Optional.empty()
                : sql.first("SELECT version FROM tieout_format", row -> row.getInt(1));
    }

    /** Several processes may get here at once, so the first takes a lock and the others find its work. */
    private static int create(Sql sql) throws SQLException {
        if (sql.isPostgres()) {
            sql.first("SELECT pg_advisory_xact_lock(hashtext('tieout_format'))", row -> true);
        }
        // In SQLite, creating the table takes the lock.
        sql.update("CREATE TABLE IF NOT EXISTS tieout_format (version INTEGER NOT NULL)");
        Optional<Integer> version = version(sql);
        if (version.isPresent()) {
            return version.get();
        }
        for (String table : TABLES.split(";", -1)) {
            sql.update("CREATE TABLE "
                    + table.replace("$BYTES", sql.isPostgres() ? "BYTEA" : "BLOB")
                            .replace("$SERIAL", sql.isPostgres() ? "BIGSERIAL" : "INTEGER"));
        }

        sql.update("INSERT INTO tieout_format VALUES (?)", VERSION);
        return VERSION;
    }
}
