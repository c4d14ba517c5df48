package dev.tieout.store.internal;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.Names;
import dev.tieout.table.internal.Require;
import java.util.List;
import java.util.function.Supplier;

/** Where one tenant's things of one kind are kept. */
public record Place(Database database, String tenant, String kind) {
    private static final int LONGEST_NAME = 200;

    /** Refuses names that the two databases would not both keep as they are. */
    public static String checked(String name, String what) {
        boolean printable = name.codePoints()
                .noneMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE);
        Require.that(
                !name.isBlank() && name.length() <= LONGEST_NAME && printable,
                what + " needs from 1 to " + LONGEST_NAME + " characters, and no control character.");
        return name;
    }

    static String name(String name) {
        return checked(name, "A name");
    }

    /** Runs a query for names, which are sorted here because databases differ in how they order text. */
    List<String> names(String query, Object... values) {
        return database.read(sql -> sql.list(query, row -> row.getString(1), values)).stream()
                .sorted()
                .toList();
    }

    /** Decodes what was stored. Whatever cannot be decoded was changed behind the store's back. */
    <T> T decode(String name, Supplier<T> decoder) {
        try {
            return decoder.get();
        } catch (TieoutException e) {
            throw e.code() == Code.INVALID_ARGUMENT
                    ? new TieoutException(
                            Code.ALTERED,
                            Names.quote(name) + " among the " + this + " was altered or damaged. " + e.getMessage(),
                            e)
                    : e;
        }
    }

    @Override
    public String toString() {
        return kind + " of tenant " + Names.quote(tenant);
    }
}
