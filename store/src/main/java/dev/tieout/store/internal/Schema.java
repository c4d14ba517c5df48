package dev.tieout.store.internal;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Brings a store's tables to the current format, in one transaction. */
public final class Schema {
    private interface Migration {
        void run(Sql sql) throws SQLException;
    }

    /** Each leads from the format before it, and the first from nothing. One that was released never changes. */
    private static final List<Migration> MIGRATIONS = List.of(Format1::migrate, Format2::migrate);

    private static final int VERSION = MIGRATIONS.size();

    private Schema() {}

    public static StoreDatabase prepare(StoreDatabase database) {
        Optional<Integer> found = database.read(Schema::version);
        int version = found.filter(number -> !isUpgradable(number))
                .orElseGet(() -> database.write(sql -> migrate(sql, found.isPresent())));
        if (version != VERSION) {
            throw new TieoutException(
                    Code.STORE_ERROR,
                    "The store in " + database + " has format version " + version
                            + ", and this Tieout reads versions 1 to " + VERSION
                            + (version > VERSION ? ". Upgrade Tieout to open it." : ". It was altered or damaged."));
        }
        return database;
    }

    private static boolean isUpgradable(int version) {
        return version >= 1 && version < VERSION;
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
    private static int migrate(Sql sql, boolean exists) throws SQLException {
        if (sql.isPostgres()) {
            sql.first("SELECT pg_advisory_xact_lock(hashtext('tieout_format'))", row -> true);
        }
        // In SQLite, the first write takes the lock.
        sql.update(
                exists
                        ? "UPDATE tieout_format SET version = version"
                        : "CREATE TABLE IF NOT EXISTS tieout_format (version INTEGER NOT NULL)");
        Optional<Integer> version = version(sql);
        if (version.isPresent() && !isUpgradable(version.get())) {
            return version.get();
        }
        for (Migration migration : MIGRATIONS.subList(version.orElse(0), VERSION)) {
            migration.run(sql);
        }
        sql.update(
                version.isPresent() ? "UPDATE tieout_format SET version = ?" : "INSERT INTO tieout_format VALUES (?)",
                VERSION);
        return VERSION;
    }
}
