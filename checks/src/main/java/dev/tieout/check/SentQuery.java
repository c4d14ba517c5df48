package dev.tieout.check;

import java.util.List;
import java.util.Optional;

/**
 * A statement that was sent to a source.
 *
 * @param source the source's name
 * @param sql its text, with a parameter such as {@code :v1} for each value
 * @param values the values that were bound, in order, written as SQL literals
 * @param queryId the id under which the database recorded it, if it ran and the database gives one
 */
public record SentQuery(String source, String sql, List<String> values, Optional<String> queryId) {
    /** Copies the values. */
    public SentQuery {
        values = List.copyOf(values);
    }

    /** Returns the SQL, with no bound value. */
    @Override
    public String toString() {
        return sql;
    }
}
