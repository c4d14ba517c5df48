package dev.tieout.publish;

import dev.tieout.table.internal.spec.Require;
import java.util.List;
import java.util.Locale;

/**
 * Which items a measure counts. One whose status is NULL or blank never counts.
 *
 * @param column holds the status
 * @param kind whether the statuses are those that count or those that do not
 * @param statuses spelled as in the data, and read as the column's type
 */
public record StatusRule(String column, Kind kind, List<String> statuses) {
    /** What the listed statuses are. */
    public enum Kind {
        /** The only ones that count. */
        INCLUDING,
        /** The ones that do not count. */
        EXCLUDING
    }

    /** Refuses an empty list. */
    public StatusRule {
        statuses = List.copyOf(statuses);
        Require.that(!statuses.isEmpty(), "A status rule needs one status at least.");
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT) + " " + column + " " + statuses;
    }
}
