package dev.tieout.store.internal;

import dev.tieout.check.Observation;
import dev.tieout.store.Observations;
import dev.tieout.table.internal.Require;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** Observations in the order that they were added. A check's name may be any text, so it is kept as a JSON string. */
public record StoredObservations(Place place) implements Observations {
    @Override
    public List<Observation> latest(String name, int count) {
        Require.that(count >= 0, "A number of observations cannot be negative.");
        List<Observation> newestFirst = place.database()
                .read(sql -> sql.list(
                        "SELECT observed_at, value FROM tieout_observation WHERE tenant = ? AND name = ? ORDER BY number DESC LIMIT ?",
                        row -> new Observation(Instant.parse(row.getString(1)), new BigDecimal(row.getString(2))),
                        place.tenant(),
                        key(name),
                        count));
        Collections.reverse(newestFirst);
        return List.copyOf(newestFirst);
    }

    @Override
    public void add(String name, Observation observation) {
        place.database()
                .write(sql -> sql.update(
                        "INSERT INTO tieout_observation (tenant, name, observed_at, value) VALUES (?, ?, ?, ?)",
                        place.tenant(),
                        key(name),
                        observation.time().toString(),
                        observation.value().toString()));
    }

    @Override
    public List<String> list() {
        return place.names("SELECT DISTINCT name FROM tieout_observation WHERE tenant = ?", place.tenant()).stream()
                .map(key -> Json.parse(key).text())
                .sorted()
                .toList();
    }

    @Override
    public boolean delete(String name) {
        return place.database()
                        .write(sql -> sql.update(
                                "DELETE FROM tieout_observation WHERE tenant = ? AND name = ?",
                                place.tenant(),
                                key(name)))
                > 0;
    }

    private static String key(String name) {
        return Json.tree(name).toString();
    }

    @Override
    public String toString() {
        return place.toString();
    }
}
