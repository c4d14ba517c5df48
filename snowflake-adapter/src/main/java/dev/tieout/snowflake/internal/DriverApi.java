package dev.tieout.snowflake.internal;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the driver offers beyond JDBC. It is reached by reflection, because 4.x moved these interfaces. */
record DriverApi(Class<?> statementType, Class<?> resultType) {
    /**
     * What the server said of a result before its rows were fetched.
     *
     * @param isJson whether the rows come as JSON rather than Arrow
     */
    record Announcement(long rows, boolean isJson) {}

    static DriverApi of(Connection connection) throws SQLException {

        List<@Nullable ClassLoader> loaders = Arrays.asList(
                connection.unwrap(Connection.class).getClass().getClassLoader(),
                Thread.currentThread().getContextClassLoader(),
                DriverApi.class.getClassLoader());
        for (ClassLoader loader : loaders) {
            Optional<DriverApi> api =
                    load(loader, "api.statement", "api.resultset").or(() -> load(loader, "jdbc", "jdbc"));
            if (api.isPresent()) {
                return api.get();
            }
        }
        throw unknownDriver(null);
    }

    private static Optional<DriverApi> load(@Nullable ClassLoader loader, String statements, String results) {
        try {
            return Optional.of(new DriverApi(
                    Class.forName("net.snowflake.client." + statements + ".SnowflakeStatement", false, loader),
                    Class.forName("net.snowflake.client." + results + ".SnowflakeResultSet", false, loader)));
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        }
    }

    /** The driver's Arrow reader needs {@code --add-opens=java.base/java.nio=ALL-UNNAMED}, and has no fallback. */
    boolean canReadArrow() {
        return ByteBuffer.class.getModule().isOpen("java.nio", statementType.getModule());
    }

    void setParameter(Statement statement, String name, Object value) throws SQLException {
        Object own = statement.unwrap(statementType);
        reflect(() -> statementType
                .getMethod("setParameter", String.class, Object.class)
                .invoke(own, name, value));
    }

    @Nullable
    String queryId(ResultSet result) throws SQLException {
        Object own = result.unwrap(resultType);
        return (String) reflect(() -> get(own, "getQueryID"));
    }

    static @Nullable String queryId(SQLException failure) {
        try {
            return (String) get(failure, "getQueryId");
        } catch (ReflectiveOperationException notTheDrivers) {
            return null;
        }
    }

    Announcement announcement(ResultSet result) throws SQLException {
        Object own = result.unwrap(resultType);
        return reflect(() -> {
            List<?> parts = (List<?>) resultType
                    .getMethod("getResultSetSerializables", long.class)
                    .invoke(own, Long.MAX_VALUE);
            Object whole = parts.get(0);
            return new Announcement(
                    (Long) get(whole, "getRowCount"),
                    get(whole, "getQueryResultFormat").toString().equals("JSON"));
        });
    }

    private static Object get(Object target, String method) throws ReflectiveOperationException {
        return target.getClass().getMethod(method).invoke(target);
    }

    private interface Call<T> {
        T run() throws ReflectiveOperationException;
    }

    private static <T> T reflect(Call<T> call) throws SQLException {
        try {
            return call.run();
        } catch (ReflectiveOperationException e) {
            if (e instanceof InvocationTargetException && e.getCause() instanceof SQLException failure) {
                throw failure;
            }
            throw unknownDriver(e);
        }
    }

    private static TieoutException unknownDriver(@Nullable Throwable cause) {
        return new TieoutException(
                Code.UNSUPPORTED,
                "This Snowflake driver is not one that Tieout knows. Use snowflake-jdbc 3.x or 4.x.",
                cause);
    }
}
