package dev.tieout.store.internal;

import dev.tieout.check.Observation;
import dev.tieout.store.Observations;
import dev.tieout.table.internal.spec.Require;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Series of observations, numbered from 1. A series' length is a document, so that a missing last one shows. Its name may
 * be any text, so it is kept as a JSON string.
 */
public record StoredObservations(Place place) implements Observations {
    @Override
    public List<Observation> latest(String name, int count) {
        Require.that(count >= 0, "A number of observations cannot be negative.");
        String key = key(name);
        return place.read(name, sql -> {
            long length = length(new Documents(sql, place), key);
            long skipped = Math.max(0, length - count);
            List<Map.Entry<String, Long>> rows = sql.list(
                    "SELECT body, checksum FROM tieout_observation WHERE tenant = ? AND name = ? AND number > ? ORDER BY number",
                    row -> Map.entry(String.valueOf(row.getString(1)), row.getLong(2)),
                    place.tenant(),
                    key,
                    skipped);
            Require.that(rows.size() == length - skipped, "It does not have the observations that were saved.");
            List<Observation> observations = new ArrayList<>();
            for (Map.Entry<String, Long> row : rows) {
                long number = skipped + observations.size() + 1;
                Checksum.require(
                        row.getValue(),
                        Checksum.ofText(row.getKey(), place.tenant(), key, number),
                        "Observation " + number);
                observations.add(ObservationForm.read(Json.parse(row.getKey())));
            }
            return List.copyOf(observations);
        });
    }

    @Override
    public void add(String name, Observation observation) {
        String key = key(name);
        String body = ObservationForm.write(observation).toString();
        place.write(name, sql -> {
            Documents lengths = new Documents(sql, place);
            long number = lengths.claim(key) ? 1 : length(lengths, key) + 1;
            lengths.put(key, Json.whole("length", number).toString());
            return sql.update(
                    "INSERT INTO tieout_observation VALUES (?, ?, ?, ?, ?)",
                    place.tenant(),
                    key,
                    number,
                    body,
                    Checksum.ofText(body, place.tenant(), key, number));
        });
    }

    private static long length(Documents lengths, String key) throws SQLException {
        return lengths.find(key)
                .map(body -> Json.parse(body).only("length").get("length").whole())
                .orElse(0L);
    }

    @Override
    public boolean keepsStatus() {
        return true;
    }

    @Override
    public List<String> list() {
        return place.names().stream()
                .map(key -> Json.parse(key).text())
                .sorted()
                .toList();
    }

    @Override
    public boolean delete(String name) {
        return place.write(name, sql -> {
            boolean existed = new Documents(sql, place).delete(key(name));
            // With no length there was no row to lock, and a series that another writer has just begun must stay whole.
            if (existed) {
                sql.update("DELETE FROM tieout_observation WHERE tenant = ? AND name = ?", place.tenant(), key(name));
            }
            return existed;
        });
    }

    private static String key(String name) {
        return Json.tree(name).toString();
    }

    @Override
    public String toString() {
        return place.toString();
    }
}
