package dev.tieout.store;

import dev.tieout.testing.NeedsPostgres;
import dev.tieout.testing.Services;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import javax.sql.DataSource;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import org.postgresql.ds.PGSimpleDataSource;

@AddLifecycleHook(NeedsPostgres.class)
class PostgresStoreTest extends StoreContract {

    private static final String SCHEMA = "&currentSchema=";

    static DataSource dataSource(String url) {
        PGSimpleDataSource dataSource = new PGSimpleDataSource();
        dataSource.setUrl(url);
        return dataSource;
    }

    @Override
    String newLocation() throws SQLException {
        String schema = "store_" + UUID.randomUUID().toString().replace("-", "");
        execute("CREATE SCHEMA " + schema);
        return Services.postgresUrl() + SCHEMA + schema;
    }

    @Override
    void discard(String used) throws SQLException {
        execute("DROP SCHEMA " + used.substring(used.indexOf(SCHEMA) + SCHEMA.length()) + " CASCADE");
    }

    private static void execute(String statement) throws SQLException {
        try (Connection connection = DriverManager.getConnection(Services.postgresUrl());
                Statement sql = connection.createStatement()) {
            sql.execute(statement);
        }
    }
}
