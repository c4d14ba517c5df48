package dev.tieout.jdbc.internal;

import dev.tieout.source.GuardedSql;
import dev.tieout.table.TieoutException.Code;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One query's stay on a connection: all that is particular to a database and its driver. */
public interface Visit extends AutoCloseable {
    /** Recognises the database, or refuses it. It sends nothing. */
    interface Opener {
        Visit open(Connection connection) throws SQLException;
    }

    /** Readies the connection and a statement whose values are not bound yet. */
    void prepare(PreparedStatement statement) throws SQLException;

    /** Binds a value of {@link GuardedSql#binds()}, counted from 1. */
    void bind(PreparedStatement statement, int index, Object value) throws SQLException;

    /** Is told of the result before any reader is made, and returns how many rows the database says that it has. */
    default OptionalLong received(ResultSet result) throws SQLException {
        return OptionalLong.empty();
    }

    /** Returns the reader of a column, counted from 1, or refuses its type. */
    ColumnReader reader(ResultColumn column) throws SQLException;

    /** Asks the database to stop. Called on another thread, perhaps several times. */
    void cancel() throws SQLException;

    /** Frees a caller whose database has ignored {@link #cancel} for a long time. Called on another thread. */
    default void abandon() throws SQLException {}

    /** Tells whether the caller waits where only an interrupt reaches it. Called on another thread. */
    default boolean needsInterrupt() {
        return false;
    }

    /** Returns the kind of a failure whose SQLSTATE does not tell it. */
    default Optional<Code> kindOf(SQLException failure) {
        return Optional.empty();
    }

    /** Returns the database's id for the query, which may have failed. */
    default Optional<String> queryId(@Nullable SQLException failure) {
        return Optional.empty();
    }

    /** Puts the connection back as it was. */
    @Override
    default void close() throws SQLException {}
}
