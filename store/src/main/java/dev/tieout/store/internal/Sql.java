package dev.tieout.store.internal;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.job.Job;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Statements with bound values, within one transaction. */
final class Sql {
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    static final int ROWS_PER_BATCH = 500;

    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private final Connection connection;
    private final Job job;
    private final boolean postgres;
    private volatile @Nullable Statement latest;
    private @Nullable Long firstStop;

    Sql(Connection connection, Job job) throws SQLException {
        this.connection = connection;
        this.job = job;
        String product = connection.getMetaData().getDatabaseProductName();
        this.postgres = product.equals("PostgreSQL");
        if (!postgres && !product.equals("SQLite")) {
            throw new TieoutException(Code.UNSUPPORTED, "A store needs PostgreSQL or SQLite, not " + product + ".");
        }
    }

    boolean isPostgres() {
        return postgres;
    }

    Job job() {
        return job;
    }

    PreparedStatement prepare(String text) throws SQLException {
        job.checkpoint();
        PreparedStatement statement = connection.prepareStatement(text);
        latest = statement;
        return statement;
    }

    /** Cancels the running statement from the watchdog's thread, and gives up a connection that stays silent. */
    void stop() {
        firstStop = requireNonNullElse(firstStop, System.nanoTime());
        Statement running = latest;
        try {
            if (System.nanoTime() - firstStop > PATIENCE.toNanos()) {
                connection.abort(Runnable::run);
            } else if (running != null) {
                running.cancel();
            }
        } catch (SQLException expected) {
            // The statement ended meanwhile, or the next attempt will reach it.
        }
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

    /** Runs a statement once for each list of values. */
    void updateEach(String text, List<? extends List<?>> rows) throws SQLException {
        try (PreparedStatement statement = prepare(text)) {
            for (int from = 0; from < rows.size(); from += ROWS_PER_BATCH) {
                job.checkpoint();
                for (List<?> values : rows.subList(from, Math.min(rows.size(), from + ROWS_PER_BATCH))) {
                    bind(statement, values.toArray()).addBatch();
                }
                statement.executeBatch();
            }
        }
    }

    <T> List<T> list(String text, RowReader<T> reader, Object... values) throws SQLException {
        try (PreparedStatement statement = prepare(text);
                ResultSet rows = bind(statement, values).executeQuery()) {
            List<T> found = new ArrayList<>();
            while (rows.next()) {
                job.checkpoint();
                found.add(reader.read(rows));
            }
            return found;
        }
    }

    <T> Optional<T> first(String text, RowReader<T> reader, Object... values) throws SQLException {
        return list(text, reader, values).stream().findFirst();
    }
}
