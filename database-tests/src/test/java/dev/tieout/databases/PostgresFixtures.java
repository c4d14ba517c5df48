package dev.tieout.databases;

import dev.tieout.check.Fixtures;
import dev.tieout.jdbc.JdbcSource;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.testing.Services;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** Tables in a schema of their own on PostgreSQL. */
public final class PostgresFixtures implements Fixtures {
    @Override
    public Loaded load(Map<String, Table> tables, ZoneId zone) throws SQLException {
        String schema = "tieout_" + UUID.randomUUID().toString().replace("-", "");
        Engine engine = Engine.postgres(Services.postgresUrl() + "&currentSchema=" + schema);
        engine.execute("CREATE SCHEMA " + schema);
        try (Connection connection = engine.pool().getConnection()) {
            for (Map.Entry<String, Table> table : tables.entrySet()) {
                create(connection, table.getKey(), table.getValue());
            }
        }
        return new Loaded(JdbcSource.of(engine.pool()).withZone(zone), () -> {
            engine.execute("DROP SCHEMA " + schema + " CASCADE");
            engine.close();
        });
    }

    private static void create(Connection connection, String name, Table table) throws SQLException {
        List<String> columns = table.columnNames();
        try (Statement statement = connection.createStatement()) {
            statement.execute(columns.stream()
                    .map(column -> column + " " + type(table.columnType(column)))
                    .collect(Collectors.joining(", ", "CREATE UNLOGGED TABLE " + name + " (", ")")));
        }
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO " + name + " VALUES ("
                + String.join(", ", Collections.nCopies(columns.size(), "?")) + ")")) {
            for (int row = 0; row < table.rowCount(); row++) {
                for (int i = 0; i < columns.size(); i++) {
                    insert.setObject(i + 1, table.row(row).text(columns.get(i)), Types.OTHER);
                }
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    private static String type(ColumnType type) {
        return switch (type) {
            case TEXT -> "text";
            case NUMBER -> "numeric";
            case FLOAT -> "float8";
            case BOOLEAN -> "boolean";
            case DATE -> "date";
            case TIMESTAMP_NTZ -> "timestamp";
            case TIMESTAMP_TZ -> "timestamptz";
        };
    }
}
