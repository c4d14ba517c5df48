package dev.tieout.embedded.internal;

import dev.tieout.embedded.internal.expr.Hazard;
import dev.tieout.embedded.internal.expr.Problem;
import dev.tieout.embedded.internal.expr.Session;
import dev.tieout.embedded.internal.query.Catalog;
import dev.tieout.embedded.internal.query.Translation;
import dev.tieout.source.GuardedSql;
import dev.tieout.source.QueryResult;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Translates a query, runs it and reads its rows. */
public record QueryRunner(DuckDatabase database, Clock clock) {
    public QueryResult run(GuardedSql query, Catalog catalog, Job job, OptionalLong rowLimit) {
        return Heap.guard(job.options(), () -> translateAndRun(query, catalog, job, rowLimit, null));
    }

    private QueryResult translateAndRun(
            GuardedSql query, Catalog catalog, Job job, OptionalLong rowLimit, @Nullable Hazard suspected) {
        Session session = new Session(clock, job);
        session.suspect(suspected);
        EngineFailures failures = new EngineFailures(query);
        Translation translation;
        try {
            translation = Heap.guard(() -> Translation.of(query, catalog, session));
        } catch (Problem problem) {
            throw failures.explain(problem, session.place());
        } catch (StackOverflowError e) {
            throw failures.explain(Problem.tooComplex(), session.place());
        }

        ResultReader reader = new ResultReader(translation, session, database.driver());
        if (rowLimit.isEmpty()
                && reader.onlyPicksRows()
                && translation.tableListed(catalog).isPresent()) {
            return result(reader.everyRow(job), translation);
        }
        database.register(session, failures::record);
        try {
            long rows = database.run(job, connection -> {
                try (Statement begin = connection.createStatement()) {
                    begin.execute("BEGIN TRANSACTION READ ONLY");
                }
                return reader.read(connection, rowLimit, job);
            });
            return result(reader.table(rows, job), translation);
        } catch (SQLException e) {
            TieoutException failure = failures.explain(e, translation, session);
            throw failures.toLocate(e, session)
                    .filter(hazard -> suspected == null)
                    .map(hazard -> locate(() -> translateAndRun(query, catalog, job, rowLimit, hazard), failure))
                    .orElse(failure);
        } finally {
            database.unregister(session);
        }
    }

    private static QueryResult result(Table rows, Translation translation) {
        return new QueryResult(
                rows,
                Optional.empty(),
                translation.outputs().stream()
                        .map(output -> output.type().kind().name())
                        .toList());
    }

    /** DuckDB does not say which expression failed, so the query runs again with the suspects computed in Java. */
    private static TieoutException locate(Runnable again, TieoutException vague) {
        try {
            again.run();
            return vague;
        } catch (TieoutException e) {
            return e.code() == Code.QUERY_FAILED || e.code() == Code.CANCELLED ? e : vague;
        }
    }
}
