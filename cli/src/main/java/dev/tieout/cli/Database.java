package dev.tieout.cli;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.jdbc.JdbcSource;
import dev.tieout.snowflake.SnowflakeSource;
import dev.tieout.source.Dialect;
import dev.tieout.source.Source;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.Require;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.snowflake.client.api.driver.SnowflakeDriver;

/**
 * A database that a JDBC URL names. Its credentials come from the environment, and never appear in a message.
 *
 * @param suffix what the names of its variables end in
 */
record Database(String url, String suffix, Console console) {
    /** The drivers log URLs. A logger keeps its level only while something holds it. */
    private static final List<Logger> DRIVER_LOGS =
            List.of(Logger.getLogger("org.postgresql"), Logger.getLogger("net.snowflake"));

    private static final Pattern SECRET_IN_URL =
            Pattern.compile("(?i)(?:password|pwd|token|secret|base64)=([^&;]+)|//[^/:]*:([^/]*)@");

    Dialect dialect() {
        Require.that(
                url.startsWith("jdbc:snowflake:") || url.startsWith("jdbc:postgresql:"),
                "--jdbc takes a URL that starts with jdbc:snowflake: or jdbc:postgresql:.");
        return url.startsWith("jdbc:snowflake:") ? Dialect.SNOWFLAKE : Dialect.POSTGRESQL;
    }

    /** Connects, and adds the connection to what must be closed. */
    Source open(List<AutoCloseable> resources) {
        DRIVER_LOGS.forEach(log -> log.setLevel(Level.OFF));
        Properties properties = new Properties();
        variable("USER").ifPresent(user -> properties.setProperty("user", user));
        variable("PASSWORD").ifPresent(password -> properties.setProperty("password", password));
        if (dialect() == Dialect.SNOWFLAKE) {
            // The driver would otherwise probe cloud metadata addresses. In a Turkish locale it overlooks the property.
            Locale.setDefault(Locale.ENGLISH);
            properties.setProperty("disablePlatformDetection", "true");
        }
        try {
            // DriverManager would start both drivers, and offer each of them the URL and the password.
            Driver driver = dialect() == Dialect.SNOWFLAKE ? new SnowflakeDriver() : new org.postgresql.Driver();
            Connection connection = driver.connect(url, properties);
            if (connection == null) {
                throw new SQLException("The driver cannot read the URL.");
            }
            resources.add(connection);
            return dialect() == Dialect.SNOWFLAKE ? SnowflakeSource.of(connection) : JdbcSource.of(connection);
        } catch (SQLException e) {
            throw new TieoutException(
                    Code.SOURCE_UNAVAILABLE,
                    "Cannot connect to the database of " + (suffix.isEmpty() ? "--jdbc: " : "the second --jdbc: ")
                            + withoutSecrets(String.valueOf(e.getMessage())));
        }
    }

    /** The second database never gets the first one's password. */
    private Optional<String> variable(String name) {
        return console.variable("TIEOUT_JDBC_" + name + suffix);
    }

    private String withoutSecrets(String message) {
        Stream<String> inUrl =
                SECRET_IN_URL.matcher(url).results().map(found -> requireNonNullElse(found.group(1), found.group(2)));
        return Stream.concat(inUrl, variable("PASSWORD").stream())
                .filter(secret -> !secret.isEmpty())
                .reduce(withoutUrls(message), (text, secret) -> text.replace(secret, "***"));
    }

    /** Hides every JDBC URL in a message, since any part of one may be a credential. */
    static String withoutUrls(String message) {
        return message.replaceAll("(jdbc:\\w+:)[^\\s']+", "$1...");
    }

    @Override
    public String toString() {
        return withoutUrls(url);
    }
}
