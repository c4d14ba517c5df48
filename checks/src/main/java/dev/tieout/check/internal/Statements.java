package dev.tieout.check.internal;

import dev.tieout.check.SentQuery;
import dev.tieout.source.GuardedSql;
import dev.tieout.source.QueryResult;
import dev.tieout.source.Source;
import dev.tieout.table.RunOptions;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.job.Job;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Runs statements and keeps a record of them. */
public final class Statements {
    private Statements() {}

    /** Adds the statement to the list even if it fails. */
    public static ColumnTable execute(
            Source source, GuardedSql sql, OptionalLong rowLimit, Job job, List<SentQuery> sent) {
        RunOptions options = job.remainingOptions();
        List<String> values = sql.binds().stream().map(Values::literal).toList();
        Optional<String> queryId = Optional.empty();
        try {
            QueryResult result = source.execute(sql, options, rowLimit);
            queryId = result.queryId();
            return ColumnTable.of(result.table());
        } finally {
            sent.add(new SentQuery(source.name(), sql.text(), values, queryId));
        }
    }
}
