package dev.tieout.store.internal;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.spec.Require;
import dev.tieout.table.internal.text.Names;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where one tenant's things of one kind are kept. */
public record Place(StoreDatabase database, String tenant, String kind) {
    /** The one kind whose names are not in tieout_document. */
    public static final String RECONCILIATIONS = "reconciliations";

    private static final Logger LOG = LoggerFactory.getLogger("dev.tieout.store");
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

    public static TieoutException notFound(String name, Object shelf, List<String> names) {
        return new TieoutException(
                Code.NOT_FOUND,
                "Nothing is saved as " + Names.quote(name) + " among the " + shelf + "."
                        + Names.didYouMean(names, name));
    }

    List<String> names() {
        return database.read(sql -> new Catalogue(sql, this).names());
    }

    <T> T read(String name, StoreDatabase.Body<T> body) {
        return decode(name, () -> database.read(body));
    }

    <T> T write(String name, StoreDatabase.Body<T> body) {
        long began = System.nanoTime();
        T result = decode(name, () -> database.write(body));
        // The name is left out, because that of a series holds the values of its variables.
        LOG.debug(
                "Change saved: shelf={} tenant={} ms={}",
                kind,
                tenant,
                TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began));
        return result;
    }

    /** Runs a caller's change inside {@link #write}, where its complaints would otherwise be taken for damage. */
    static <T> T changed(T value, UnaryOperator<T> change) {
        try {
            return change.apply(value);
        } catch (TieoutException e) {
            throw new RefusedChange(e);
        }
    }

    private static final class RefusedChange extends RuntimeException {
        private static final long serialVersionUID = 1;
        private final TieoutException refusal;

        RefusedChange(TieoutException refusal) {
            this.refusal = refusal;
        }
    }

    /** Whatever cannot be decoded was changed behind the store's back. */
    private <T> T decode(String name, Supplier<T> decoder) {
        try {
            return decoder.get();
        } catch (RefusedChange e) {
            throw e.refusal;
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
