package dev.tieout.source;

import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import java.util.Map;

/** A source that can also query tables that the caller holds in memory. SQL rules run on it. */
public interface InMemorySource extends Source {
    /**
     * Runs one query that can read the given tables. No other query sees them, and they are gone when it ends.
     *
     * @param tables by name as SQL spells it, so {@code source1} answers to {@code SOURCE1} too; such a table hides
     *     one of the source's own that has the same name
     * @throws TieoutException with a code of {@link Source#execute}
     */
    QueryResult execute(GuardedSql sql, Map<String, Table> tables, RunOptions options);
}
