package dev.tieout.jdbc.internal.postgres;

import dev.tieout.jdbc.DriverSession;
import dev.tieout.jdbc.JdbcAdapter;
import dev.tieout.source.Dialect;
import java.sql.Connection;
import java.sql.SQLException;

/** PostgreSQL, through its own JDBC driver. */
public final class PostgresAdapter implements JdbcAdapter {
    @Override
    public String productName() {
        return "PostgreSQL";
    }

    @Override
    public Dialect dialect() {
        return Dialect.POSTGRESQL;
    }

    @Override
    public String urlPrefix() {
        return "jdbc:postgresql:";
    }

    @Override
    public String driverClass() {
        return "org.postgresql.Driver";
    }

    @Override
    public DriverSession open(Connection connection, String zone) throws SQLException {
        return new PostgresSession(connection, zone);
    }
}
