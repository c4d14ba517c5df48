package dev.tieout.source;

import dev.tieout.table.TieoutException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs a source's statements through SLF4J. Tieout's sources use it, and one of your own may. */
public final class StatementLog {
    private static final Logger LOG = LoggerFactory.getLogger("dev.tieout.source");

    private StatementLog() {}

    /**
     * Runs a statement, and logs at DEBUG its source, time, query id and number of rows, or the code of its failure. It
     * logs neither the SQL nor a failure's message, because both can hold values.
     */
    public static QueryResult run(Source source, Supplier<QueryResult> statement) {
        long began = System.nanoTime();
        try {
            QueryResult result = statement.get();
            LOG.debug(
                    "Statement ran: source={} queryId={} rows={} ms={}",
                    source.name(),
                    result.queryId().orElse("none"),
                    result.table().rowCount(),
                    millisSince(began));
            return result;
        } catch (TieoutException e) {
            LOG.debug("Statement failed: source={} code={} ms={}", source.name(), e.code(), millisSince(began));
            throw e;
        }
    }

    private static long millisSince(long nanos) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - nanos);
    }
}
