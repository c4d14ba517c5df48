package dev.tieout.snowflake;

import dev.tieout.jdbc.JdbcSource;
import dev.tieout.snowflake.internal.SnowflakeAdapter;
import dev.tieout.source.Dialect;
import dev.tieout.source.GuardedSql;
import dev.tieout.source.QueryResult;
import dev.tieout.source.Source;
import dev.tieout.table.RunOptions;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.spec.Require;
import java.sql.Connection;
import java.time.ZoneId;
import java.util.OptionalLong;
import javax.sql.DataSource;

/**
 * Snowflake, through the host's own connections and snowflake-jdbc 3.x or 4.x, pooled or not.
 *
 * <pre>{@code
 * Source warehouse = SnowflakeSource.of(dataSource).withQueryTag("month-end");
 * }</pre>
 *
 * <p>A connection is taken, used and given back on the calling thread. Settings travel with each statement, so the session is never altered. Snowflake has no read-only transaction, and a
 * view or function can hide a write from the guard: connect with a role that can only SELECT. Immutable and safe to share
 * between threads.
 */
public final class SnowflakeSource implements Source {
    private static final int LONGEST_TAG = 2000;

    private final JdbcSource jdbc;

    private SnowflakeSource(JdbcSource jdbc) {
        this.jdbc = jdbc;
    }

    /** Takes a connection for the queries of a job and closes it afterwards. */
    public static SnowflakeSource of(DataSource dataSource) {
        return new SnowflakeSource(JdbcSource.of(dataSource, new SnowflakeAdapter()));
    }

    /** Runs one query at a time on this connection, and leaves it open and as it was. */
    public static SnowflakeSource of(Connection connection) {
        return new SnowflakeSource(JdbcSource.of(connection, new SnowflakeAdapter()));
    }

    /** Returns this source under another name in messages and evidence. The default is "Snowflake". */
    public SnowflakeSource named(String name) {
        return new SnowflakeSource(jdbc.named(name));
    }

    /**
     * Returns this source with another {@linkplain #zone() zone} than UTC. The account's own TIMEZONE is never used.
     *
     * @throws TieoutException with {@link Code#INVALID_ARGUMENT} for a fixed offset that is no whole number of hours
     */
    public SnowflakeSource withZone(ZoneId zone) {
        return new SnowflakeSource(jdbc.withZone(zone));
    }

    /**
     * Returns this source with another QUERY_TAG, of 2,000 characters at most. The default is "tieout".
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} over 2,000 characters
     */
    public SnowflakeSource withQueryTag(String tag) {
        Require.that(tag.codePointCount(0, tag.length()) <= LONGEST_TAG, "A query tag has 2,000 characters at most.");
        return new SnowflakeSource(jdbc.withAdapter(new SnowflakeAdapter(tag)));
    }

    @Override
    public Dialect dialect() {
        return jdbc.dialect();
    }

    @Override
    public String name() {
        return jdbc.name();
    }

    @Override
    public ZoneId zone() {
        return jdbc.zone();
    }

    @Override
    public QueryResult execute(GuardedSql sql, RunOptions options, OptionalLong rowLimit) {
        return jdbc.execute(sql, options, rowLimit);
    }

    @Override
    public String toString() {
        return "SnowflakeSource[" + name() + "]";
    }
}
