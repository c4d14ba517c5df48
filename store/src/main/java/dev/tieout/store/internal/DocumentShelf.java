package dev.tieout.store.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.store.Shelf;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.Names;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Things that are kept as one JSON document each. */
public record DocumentShelf<T>(
        Place place, BiFunction<String, T, JsonNode> writer, Function<Node, T> reader, OnSecondSave onSecondSave)
        implements Shelf<T> {
    private static final String ONE = " FROM tieout_document WHERE tenant = ? AND kind = ? AND name = ?";

    /** What a save does to another value of the same name. */
    public enum OnSecondSave {
        REPLACE,
        REFUSE
    }

    @Override
    public void save(String name, T value) {
        String body = writer.apply(Place.name(name), value).toString();
        String upsert =
                "INSERT INTO tieout_document VALUES (?, ?, ?, ?) ON CONFLICT (tenant, kind, name) DO UPDATE SET body = excluded.body"
                        + (onSecondSave == OnSecondSave.REFUSE ? " WHERE tieout_document.body = excluded.body" : "");
        if (place.database().write(sql -> sql.update(upsert, place.tenant(), place.kind(), name, body)) == 0) {
            throw new TieoutException(
                    Code.CONFLICT,
                    "Something else is saved as " + Names.quote(name) + " among the " + place
                            + ". Use another name, or delete it first.");
        }
    }

    @Override
    public Optional<T> find(String name) {
        return place.database()
                .read(sql -> sql.first(
                        "SELECT body" + ONE, row -> row.getString(1), place.tenant(), place.kind(), Place.name(name)))
                .map(body -> place.decode(name, () -> reader.apply(Json.parse(body))));
    }

    @Override
    public List<String> list() {
        return place.names(
                "SELECT name FROM tieout_document WHERE tenant = ? AND kind = ?", place.tenant(), place.kind());
    }

    @Override
    public boolean delete(String name) {
        return place.database().write(sql -> sql.update("DELETE" + ONE, place.tenant(), place.kind(), Place.name(name)))
                > 0;
    }

    @Override
    public String toString() {
        return place.toString();
    }
}
