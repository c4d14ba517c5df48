package dev.tieout.reconcile;

import dev.tieout.match.MatchSpec;
import dev.tieout.query.QuerySpec;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/**
 * Where a reconciliation's rows came from, and how they were matched.
 *
 * @param at when the rows were matched, by the first run or the latest refresh
 * @param spec the conditions and tolerances
 * @param query the SQL and its parameters, if a query gave the rows
 * @param sources the names of the two sources that ran it; otherwise empty
 * @param queryIds the ids that the databases gave the two queries, where they give one
 * @param zones the zones in which the two sources ran it; empty with no query, and where format 1 of the store kept it
 */
public record RunDetails(
        Instant at,
        MatchSpec spec,
        Optional<QuerySpec> query,
        List<String> sources,
        List<String> queryIds,
        List<ZoneId> zones) {
    /** Copies the lists. */
    public RunDetails {
        sources = List.copyOf(sources);
        queryIds = List.copyOf(queryIds);
        zones = List.copyOf(zones);
    }

    /** Makes details with no zones. */
    public RunDetails(
            Instant at, MatchSpec spec, Optional<QuerySpec> query, List<String> sources, List<String> queryIds) {
        this(at, spec, query, sources, queryIds, List.of());
    }

    @Override
    public String toString() {
        return "Matched at " + at.truncatedTo(ChronoUnit.SECONDS)
                + (sources.isEmpty() ? "" : " from " + String.join(" and ", sources))
                + (queryIds.isEmpty() ? "" : " (queries " + String.join(" and ", queryIds) + ")")
                + " on " + spec;
    }
}
