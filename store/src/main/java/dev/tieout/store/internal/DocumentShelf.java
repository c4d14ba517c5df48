package dev.tieout.store.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.store.Shelf;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.text.Names;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Things that are kept as one JSON document each. */
public record DocumentShelf<T>(
        Place place, BiFunction<String, T, JsonNode> writer, Function<Node, T> reader, OnSecondSave onSecondSave)
        implements Shelf<T> {
    /** What a save does to another value of the same name. */
    public enum OnSecondSave {
        REPLACE,
        REFUSE
    }

    @Override
    public void save(String name, T value) {
        String body = writer.apply(Place.name(name), value).toString();
        place.write(name, sql -> put(new Documents(sql, place), name, body));
    }

    private boolean put(Documents documents, String name, String body) throws SQLException {
        if (!documents.claim(name)
                && onSecondSave == OnSecondSave.REFUSE
                && !documents.find(name).equals(Optional.of(body))) {
            throw new TieoutException(
                    Code.CONFLICT,
                    "Something else is saved as " + Names.quote(name) + " among the " + place
                            + ". Use another name, or delete it first.");
        }
        documents.put(name, body);
        return true;
    }

    @Override
    public T update(String name, UnaryOperator<T> change) {
        return place.write(Place.name(name), sql -> {
            Documents documents = new Documents(sql, place);
            documents.lock(name);
            Optional<T> stored = documents.find(name).map(Json::parse).map(reader);
            if (stored.isEmpty()) {
                throw new Catalogue(sql, place).notFound(name);
            }
            T value = Place.changed(stored.get(), change);
            put(documents, name, writer.apply(name, value).toString());
            return value;
        });
    }

    @Override
    public Optional<T> find(String name) {
        return place.read(
                Place.name(name),
                sql -> new Documents(sql, place).find(name).map(Json::parse).map(reader));
    }

    @Override
    public List<String> list() {
        return place.names();
    }

    @Override
    public boolean delete(String name) {
        return place.write(Place.name(name), sql -> new Documents(sql, place).delete(name));
    }

    @Override
    public String toString() {
        return place.toString();
    }
}
