package dev.tieout.embedded.internal;

import dev.tieout.embedded.internal.expr.Problem;
import dev.tieout.embedded.internal.expr.Session;
import dev.tieout.embedded.internal.query.Catalog;
import dev.tieout.embedded.internal.query.Translation;
import dev.tieout.source.GuardedSql;
import dev.tieout.table.Table;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.OptionalLong;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBPreparedStatement;

/** Translates a query, runs it and reads its rows. */
public record QueryRunner(DuckDatabase database, Clock clock) {
    public Table run(GuardedSql query, Catalog catalog, Job job, OptionalLong rowLimit) {
        return Heap.guard(job.options(), () -> translateAndRun(query, catalog, job, rowLimit));
    }

    private Table translateAndRun(GuardedSql query, Catalog catalog, Job job, OptionalLong rowLimit) {
        Session session = new Session(clock, job);
        EngineFailures failures = new EngineFailures(query);
        Translation translation;
        try {
            translation = Heap.guard(() -> Translation.of(query, catalog, session));
        } catch (Problem problem) {
            throw failures.explain(problem, session.place());
        } catch (StackOverflowError e) {
            throw failures.explain(Problem.tooComplex(), session.place());
        }

        ResultReader reader = new ResultReader(translation, database.driver());
        database.register(session, failures::record);
        try {
            return database.run(job, connection -> {
                try (Statement begin = connection.createStatement()) {
                    begin.execute("BEGIN TRANSACTION READ ONLY");
                }
                try (DuckDBPreparedStatement statement = connection.prepare(reader.sql(rowLimit));
                        DuckDBChunkedResult result = statement.query()) {
                    return reader.read(result, job);
                }
            });
        } catch (SQLException e) {
            throw failures.explain(e, translation);
        } finally {
            database.unregister(session);
        }
    }
}
