package dev.tieout.store;

import dev.tieout.store.internal.Place;
import dev.tieout.table.TieoutException;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * One tenant's things of one kind, by name. Each call is one transaction: what a save has acknowledged survives a crash,
 * and a save that fails leaves nothing behind. Names have from 1 to 200 characters, and case matters.
 *
 * @param <T> the kind of thing
 */
public interface Shelf<T> {
    /**
     * Saves a value under a name. Each of {@link Store}'s methods says what becomes of an earlier one.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} for a name that does not fit, {@code INVALID_SQL} for a
     *     query that may not be saved, {@code CONFLICT}, {@code STORE_ERROR}, {@code ALTERED} if the store is damaged,
     *     {@code TIMED_OUT} or {@code CANCELLED}
     */
    void save(String name, T value);

    /**
     * Returns the value with this name, if there is one.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} for a name that does not fit, {@code STORE_ERROR},
     *     {@code ALTERED} if the store is damaged, {@code TIMED_OUT} or {@code CANCELLED}
     */
    Optional<T> find(String name);

    /**
     * Returns the value with this name.
     *
     * @throws TieoutException with {@code NOT_FOUND} if there is none, or a code of {@link #find}
     */
    default T load(String name) {
        return find(name).orElseThrow(() -> Place.notFound(name, this, list()));
    }

    /**
     * Loads a value, changes it, saves it and returns it. A store's shelves do so in one transaction, during which other
     * writers wait, so the change should be quick and must not call the store.
     *
     * @throws TieoutException with a code of {@link #load}, of {@link #save} or of the change. Nothing is saved then.
     */
    default T update(String name, UnaryOperator<T> change) {
        T changed = change.apply(load(name));
        save(name, changed);
        return changed;
    }

    /**
     * Returns the names, in ascending order.
     *
     * @throws TieoutException with {@code STORE_ERROR}, {@code ALTERED} if the store is damaged, {@code TIMED_OUT} or
     *     {@code CANCELLED}
     */
    List<String> list();

    /**
     * Deletes the value with this name for good, and returns whether there was one.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} for a name that does not fit, {@code STORE_ERROR},
     *     {@code ALTERED} if the store is damaged, {@code TIMED_OUT} or {@code CANCELLED}
     */
    boolean delete(String name);
}
