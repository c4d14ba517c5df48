package dev.tieout.query;

import dev.tieout.match.MatchSpec;
import dev.tieout.source.GuardedSql;
import dev.tieout.source.QueryResult;
import dev.tieout.source.Source;
import dev.tieout.table.RunOptions;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.spec.Require;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * A {@link QuerySpec} that is ready to run: split, guarded and bound for particular dialects.
 *
 * @param queries one for a basic table; otherwise source1's and source2's
 * @param matchSpec present exactly for a cross-check
 */
public record GuardedQuery(Layout layout, List<GuardedSql> queries, Optional<MatchSpec> matchSpec) {
    /** Copies the list. */
    public GuardedQuery {
        queries = List.copyOf(queries);
    }

    /**
     * Runs the first query on source1 and any second one on source2, under one deadline. On one source they
     * read one snapshot. They run at the same time only if both sources allow it.
     *
     * @param rowLimit the most rows of each result, 0 or more, or empty for all
     * @return a result for each of {@link #queries()}, in order
     * @throws TieoutException with a code of {@link Source#execute}
     */
    public List<QueryResult> execute(Source source1, Source source2, RunOptions options, OptionalLong rowLimit) {
        Require.that(rowLimit.orElse(0) >= 0, "A row limit cannot be negative.");
        Job job = Job.start(options);
        boolean atOnce = source1.allowsConcurrentQueries() && source2.allowsConcurrentQueries();
        // Work runs tasks side by side only if they are said to cover many rows.
        Supplier<List<QueryResult>> results = () -> List.copyOf(job.map(
                queries.size(),
                atOnce ? Long.MAX_VALUE : 0,
                i -> held((i == 0 ? source1 : source2).execute(queries.get(i), job.remainingOptions(), rowLimit))));
        return Heap.guard(
                options,
                () -> queries.size() > 1 && source1.equals(source2) ? source1.inOneSnapshot(results) : results.get());
    }

    private static QueryResult held(QueryResult result) {
        Heap.hold(result.table());
        return result;
    }

    /** Returns the queries and any match conditions, with no bound value. */
    @Override
    public String toString() {
        return queries.stream().map(query -> query + ";").collect(Collectors.joining("\n"))
                + matchSpec.map(spec -> "\n#[MATCH] " + spec).orElse("");
    }
}
