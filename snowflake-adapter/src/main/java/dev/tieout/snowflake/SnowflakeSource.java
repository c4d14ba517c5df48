package dev.tieout.snowflake;

import static java.util.Objects.requireNonNull;

import dev.tieout.jdbc.internal.Connections;
import dev.tieout.jdbc.internal.Execution;
import dev.tieout.source.Dialect;
import dev.tieout.source.GuardedSql;
import dev.tieout.source.QueryResult;
import dev.tieout.source.Source;
import dev.tieout.table.RunOptions;
import dev.tieout.table.internal.Require;
import java.sql.Connection;
import java.util.OptionalLong;
import javax.sql.DataSource;

/**
 * Snowflake, through the host's own connections and snowflake-jdbc 3.x or 4.x, pooled or not.
 *
 * <p>Settings travel with each statement, so the session is never altered. Snowflake has no read-only transaction, and a
 * view or function can hide a write from the guard: connect with a role that can only SELECT. Immutable and safe to share
 * between threads.
 */
public final class SnowflakeSource implements Source {
    private static final int LONGEST_TAG = 2000;

    private final Connections connections;
    private final String name;
    private final String queryTag;

    private SnowflakeSource(Connections connections, String name, String queryTag) {
        this.connections = connections;
        this.name = name;
        this.queryTag = queryTag;
    }

    private SnowflakeSource(Connections connections) {
        this(connections, "Snowflake", "tieout");
    }

    /** Takes a connection for each query and closes it afterwards. A cross-check's two queries run at once. */
    public static SnowflakeSource of(DataSource dataSource) {
        return new SnowflakeSource(Connections.of(dataSource));
    }

    /** Runs one query at a time on this connection, and leaves it open and as it was. */
    public static SnowflakeSource of(Connection connection) {
        return new SnowflakeSource(Connections.of(connection));
    }

    /** Returns this source under another name in messages and evidence. The default is "Snowflake". */
    public SnowflakeSource named(String name) {
        return new SnowflakeSource(connections, requireNonNull(name), queryTag);
    }

    /** Returns this source with another QUERY_TAG, of 2,000 characters at most. The default is "tieout". */
    public SnowflakeSource withQueryTag(String tag) {
        Require.that(tag.codePointCount(0, tag.length()) <= LONGEST_TAG, "A query tag has 2,000 characters at most.");
        return new SnowflakeSource(connections, name, tag);
    }

    @Override
    public Dialect dialect() {
        return Dialect.SNOWFLAKE;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean allowsConcurrentQueries() {
        return connections.areMany();
    }

    @Override
    public QueryResult execute(GuardedSql sql, RunOptions options, OptionalLong rowLimit) {
        return new Execution(this, sql, options, rowLimit)
                .run(connections, connection -> new SnowflakeVisit(DriverApi.of(connection), queryTag));
    }

    @Override
    public String toString() {
        return "SnowflakeSource[" + name + "]";
    }
}
