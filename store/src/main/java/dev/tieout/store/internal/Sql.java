package dev.tieout.store.internal;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Statements with bound values, within one transaction. */
final class Sql {
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final Connection connection;
    private final boolean postgres;

    Sql(Connection connection) throws SQLException {
        this.connection = connection;
        String product = connection.getMetaData().getDatabaseProductName();
        this.postgres = product.equals("PostgreSQL");
        if (!postgres && !product.equals("SQLite")) {
            throw new TieoutException(Code.UNSUPPORTED, "A store needs PostgreSQL or SQLite, not " + product + ".");
        }
    }

    boolean isPostgres() {
        return postgres;
    }

    PreparedStatement prepare(String text) throws SQLException {
        return connection.prepareStatement(text);
    }

    static PreparedStatement bind(PreparedStatement statement, Object... values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }

    int update(String text, Object... values) throws SQLException {
        try (PreparedStatement statement = prepare(text)) {
            return bind(statement, values).executeUpdate();
        }
    }

    <T> List<T> list(String text, RowReader<T> reader, Object... values) throws SQLException {
        try (PreparedStatement statement = prepare(text);
                ResultSet rows = bind(statement, values).executeQuery()) {
            List<T> found = new ArrayList<>();
            while (rows.next()) {
                found.add(reader.read(rows));
            }
            return found;
        }
    }

    <T> Optional<T> first(String text, RowReader<T> reader, Object... values) throws SQLException {
        return list(text, reader, values).stream().findFirst();
    }
}
