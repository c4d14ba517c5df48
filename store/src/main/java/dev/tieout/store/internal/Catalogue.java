package dev.tieout.store.internal;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.sql.SQLException;
import java.util.List;

/**
 * The names on one shelf, and a sum of their checksums. A row whose key is damaged can no longer be found, and only this
 * sum tells that from a name that was never saved.
 */
record Catalogue(Sql sql, Place place) {
    static final String ADD =
            "INSERT INTO tieout_shelf VALUES (?, ?, ?) ON CONFLICT (tenant, kind) DO UPDATE SET names = tieout_shelf.names + excluded.names";

    /** Counts a new name. It locks the shelf's sum until the commit, so it comes late in a transaction. */
    void add(String name) throws SQLException {
        change(weight(name));
    }

    void remove(String name) throws SQLException {
        change(-weight(name));
    }

    private void change(long by) throws SQLException {
        sql.update(ADD, place.tenant(), place.kind(), by);
    }

    /** Returns the names, which are sorted here because databases differ in how they order text. */
    List<String> names() throws SQLException {
        Sql.RowReader<String> name = row -> String.valueOf(row.getString(1));
        List<String> names = place.kind().equals(Place.RECONCILIATIONS)
                ? sql.list("SELECT name FROM tieout_reconciliation WHERE tenant = ?", name, place.tenant())
                : sql.list(
                        "SELECT name FROM tieout_document WHERE tenant = ? AND kind = ?",
                        name,
                        place.tenant(),
                        place.kind());
        long sum = sql.first(
                        "SELECT names FROM tieout_shelf WHERE tenant = ? AND kind = ?",
                        row -> row.getLong(1),
                        place.tenant(),
                        place.kind())
                .orElse(0L);
        if (names.stream().mapToLong(Catalogue::weight).sum() != sum) {
            throw damaged();
        }
        return names.stream().sorted().toList();
    }

    /** Refuses to call a name absent that the shelf should have. */
    void confirmAbsent(String name) throws SQLException {
        if (names().contains(name)) {
            throw damaged();
        }
    }

    TieoutException notFound(String name) throws SQLException {
        return Place.notFound(name, place, names());
    }

    /** Never 0, so that every name counts. */
    static long weight(String name) {
        return Checksum.ofFields(name) + 1;
    }

    private TieoutException damaged() {
        return new TieoutException(
                Code.ALTERED, "The " + place + " were altered or damaged: their names are not those that were saved.");
    }
}
