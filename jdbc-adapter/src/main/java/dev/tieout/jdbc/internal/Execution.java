package dev.tieout.jdbc.internal;

import dev.tieout.source.GuardedSql;
import dev.tieout.source.QueryResult;
import dev.tieout.source.Source;
import dev.tieout.table.RunOptions;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.Heap;
import dev.tieout.table.internal.Require;
import dev.tieout.table.internal.Watchdog;
import dev.tieout.table.internal.Work;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.OptionalLong;

/** Runs one query on one of the host's connections, under a deadline. */
public final class Execution {
    private final GuardedSql sql;
    private final Work work;
    private final OptionalLong rowLimit;
    private final Failures failures;
    private final Brake brake = new Brake();

    public Execution(Source source, GuardedSql sql, RunOptions options, OptionalLong rowLimit) {
        sql.requireGuardedFor(source);
        Require.that(rowLimit.orElse(0) >= 0, "A row limit cannot be negative.");
        this.sql = sql;
        this.work = Work.start(options);
        this.rowLimit = rowLimit;
        this.failures = new Failures(source.name(), sql.binds());
    }

    public QueryResult run(Connections connections, Visit.Opener opener) {
        try {
            return Watchdog.run(work::checkpoint, brake::apply, () -> borrowing(connections, opener));
        } catch (TieoutException e) {
            throw brake.queryId(failures.last())
                    .map(id -> Failures.withQueryId(e, id))
                    .orElse(e);
        }
    }

    private QueryResult borrowing(Connections connections, Visit.Opener opener) {
        try {
            Connection connection = take(connections);
            try {
                return visiting(connection, opener.open(connection));
            } finally {
                connections.giveBack(connection);
            }
        } catch (SQLException e) {
            throw failures.unreachable(e);
        } finally {
            brake.release();
        }
    }

    private Connection take(Connections connections) throws SQLException {
        try {
            return connections.take();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Work.cancelled();
        } catch (RuntimeException e) {
            // Pools throw these for a URL or password that is wrong, and may quote it.
            throw new SQLException(e.getMessage(), e);
        }
    }

    private QueryResult visiting(Connection connection, Visit visit) {
        brake.watch(visit);
        try (visit;
                PreparedStatement statement = connection.prepareStatement(sql.jdbcText())) {
            try {
                return query(statement, visit);
            } finally {
                brake.release();
            }
        } catch (SQLException e) {
            throw failures.explain(e, visit);
        } catch (OutOfMemoryError e) {
            // The driver's own buffers are not counted before they are made.
            throw Heap.tooLarge(e);
        }
    }

    private QueryResult query(PreparedStatement statement, Visit visit) throws SQLException {
        work.checkpoint();
        visit.prepare(statement);
        // Zero means all, and overrides a limit in the session that would cut the result in silence.
        statement.setMaxRows(
                rowLimit.isEmpty() ? 0 : (int) Math.max(1, Math.min(Integer.MAX_VALUE, rowLimit.getAsLong())));
        for (int i = 0; i < sql.binds().size(); i++) {
            Object value = sql.binds().get(i);
            if (value == null) {
                statement.setNull(i + 1, Types.NULL);
            } else {
                visit.bind(statement, i + 1, value);
            }
        }
        try (ResultSet result = statement.executeQuery()) {
            return new QueryResult(
                    ResultSets.read(result, visit, rowLimit.orElse(Long.MAX_VALUE), work), visit.queryId(null));
        }
    }
}
