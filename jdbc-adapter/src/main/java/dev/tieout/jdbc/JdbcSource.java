package dev.tieout.jdbc;

import static java.util.Objects.requireNonNull;

import dev.tieout.jdbc.internal.Connections;
import dev.tieout.jdbc.internal.Execution;
import dev.tieout.jdbc.internal.PostgresVisit;
import dev.tieout.jdbc.internal.Visit;
import dev.tieout.source.Dialect;
import dev.tieout.source.GuardedSql;
import dev.tieout.source.QueryResult;
import dev.tieout.source.Source;
import dev.tieout.table.RunOptions;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.OptionalLong;
import javax.sql.DataSource;

/**
 * PostgreSQL, through the host's own connections and PostgreSQL's JDBC driver. SQL is in PostgreSQL's dialect.
 *
 * <p>Each query runs read-only, in UTC, and is rolled back. Inside a transaction of the host's it runs under a savepoint:
 * it sees the host's work, and neither commits nor undoes it. Immutable and safe to share between threads.
 */
public final class JdbcSource implements Source {
    private final Connections connections;
    private final String name;

    private JdbcSource(Connections connections, String name) {
        this.connections = connections;
        this.name = name;
    }

    /** Takes a connection for each query and closes it afterwards. A cross-check's two queries run at once. */
    public static JdbcSource of(DataSource dataSource) {
        return new JdbcSource(Connections.of(dataSource), "PostgreSQL");
    }

    /** Runs one query at a time on this connection, and leaves it open and as it was. */
    public static JdbcSource of(Connection connection) {
        return new JdbcSource(Connections.of(connection), "PostgreSQL");
    }

    /** Returns this source under another name in messages and evidence. The default is "PostgreSQL". */
    public JdbcSource named(String name) {
        return new JdbcSource(connections, requireNonNull(name));
    }

    @Override
    public Dialect dialect() {
        return Dialect.POSTGRESQL;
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
        return new Execution(this, sql, options, rowLimit).run(connections, JdbcSource::visit);
    }

    private static Visit visit(Connection connection) throws SQLException {
        String product = connection.getMetaData().getDatabaseProductName();
        if (!product.equals("PostgreSQL")) {
            throw new TieoutException(
                    Code.UNSUPPORTED,
                    "JdbcSource reads PostgreSQL, but this connection is to " + product + ". "
                            + (product.equals("Snowflake")
                                    ? "Use SnowflakeSource.of, from tieout-snowflake-adapter."
                                    : "Fetch the rows yourself and use Table.ofRecords or Table.builder."));
        }
        return new PostgresVisit(connection);
    }

    @Override
    public String toString() {
        return "JdbcSource[" + name + "]";
    }
}
