package dev.tieout.jdbc;

import dev.tieout.source.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;

/**
 * One kind of database behind JDBC: its dialect, and how its driver is used. Give one to
 * {@link JdbcSource#of(javax.sql.DataSource, JdbcAdapter)}. The command and {@link JdbcTable} find those that are
 * registered for {@link ServiceLoader}. An adapter must be safe for any number of threads, and must load without its driver.
 */
public interface JdbcAdapter {
    /** Returns the registered adapters. */
    static List<JdbcAdapter> installed() {
        return ServiceLoader.load(JdbcAdapter.class).stream()
                .map(ServiceLoader.Provider::get)
                .sorted(Comparator.comparing(JdbcAdapter::productName))
                .toList();
    }

    /** Returns the name that {@link java.sql.DatabaseMetaData#getDatabaseProductName()} gives. */
    String productName();

    /** Returns the database's SQL. */
    Dialect dialect();

    /** Returns what the driver's URLs start with, such as {@code jdbc:postgresql:}. */
    String urlPrefix();

    /** Returns the name of the driver's {@link java.sql.Driver} class. */
    String driverClass();

    /** Returns the properties with which the command connects, beside the user and the password. */
    default Map<String, String> connectionProperties() {
        return Map.of();
    }

    /**
     * Starts a stay on a connection to this database. It sends nothing yet.
     *
     * @param zone in which the statements must run: the name of a region, or {@code UTC}
     */
    DriverSession open(Connection connection, String zone) throws SQLException;
}
