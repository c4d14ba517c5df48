package dev.tieout.snowflake.internal;

import dev.tieout.jdbc.DriverSession;
import dev.tieout.jdbc.JdbcAdapter;
import dev.tieout.source.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;

/** Snowflake, through snowflake-jdbc 3.x or 4.x. */
public record SnowflakeAdapter(String queryTag) implements JdbcAdapter {
    public SnowflakeAdapter() {
        this("tieout");
    }

    @Override
    public String productName() {
        return "Snowflake";
    }

    @Override
    public Dialect dialect() {
        return Dialect.SNOWFLAKE;
    }

    @Override
    public String urlPrefix() {
        return "jdbc:snowflake:";
    }

    @Override
    public String driverClass() {
        return "net.snowflake.client.api.driver.SnowflakeDriver";
    }

    /** The driver would otherwise probe cloud metadata addresses. It heeds this only where "I" folds to "i". */
    @Override
    public Map<String, String> connectionProperties() {
        return Map.of("disablePlatformDetection", "true");
    }

    @Override
    public DriverSession open(Connection connection, String zone) throws SQLException {
        return new SnowflakeSession(DriverApi.of(connection), queryTag, zone);
    }
}
