package dev.tieout.store;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.text.Names;
import java.util.List;
import java.util.Optional;

/**
 * One tenant's things of one kind, by name. Each call is one transaction: what a save has acknowledged survives a crash,
 * and a save that fails leaves nothing behind. Names have from 1 to 200 characters, and case matters.
 *
 * @param <T> the kind of thing
 */
public interface Shelf<T> {
    /** Saves a value under a name. Each of {@link Store}'s methods says what becomes of an earlier one. */
    void save(String name, T value);

    /** Returns the value with this name, if there is one. */
    Optional<T> find(String name);

    /**
     * Returns the value with this name.
     *
     * @throws TieoutException with {@link Code#NOT_FOUND} if there is none
     */
    default T load(String name) {
        return find(name)
                .orElseThrow(() -> new TieoutException(
                        Code.NOT_FOUND,
                        "Nothing is saved as " + Names.quote(name) + " among the " + this + "."
                                + Names.didYouMean(list(), name)));
    }

    /** Returns the names, in ascending order. */
    List<String> list();

    /** Deletes the value with this name for good, and returns whether there was one. */
    boolean delete(String name);
}
