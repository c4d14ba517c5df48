package dev.tieout.reconcile.internal.warehouse;

import dev.tieout.match.Condition;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Tolerance;
import dev.tieout.query.GuardedQuery;
import dev.tieout.query.QuerySpec;
import dev.tieout.reconcile.RunDetails;
import dev.tieout.reconcile.internal.Inputs;
import dev.tieout.reconcile.internal.RoleInference;
import dev.tieout.source.QueryResult;
import dev.tieout.source.Source;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.spec.Lists;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What a database made of a cross-check.
 *
 * @param countedPairs the exact pairs that it only counted
 * @param remainder every other row
 */
public record Settlement(long countedPairs, Inputs remainder) {
    public static Settlement run(QuerySpec query, Source source, Job job) {
        GuardedQuery guarded = query.guard(source.dialect(), source.dialect());
        MatchSpec spec = Inputs.specOf(guarded);
        TypeProbe probe = new TypeProbe(guarded, source, job);
        SettlingQuery statement =
                new SettlingQuery(probe.sides(), probe.keys(conditions(spec, probe.sides())), source.dialect());
        QueryResult result = source.execute(statement.sql(), job.remainingOptions(), OptionalLong.empty());
        SettledRows rows = new SettledRows(ColumnTable.of(result.table()), source.name(), job);
        ColumnTable left = rows.expand(probe.sides().get(0));
        ColumnTable right = rows.expand(probe.sides().get(1));
        probe.requireComparable(left, right);
        RunDetails details = new RunDetails(
                job.options().clock().instant(),
                spec,
                Optional.of(query),
                List.of(source.name(), source.name()),
                result.queryId().map(id -> List.of(id, id)).orElse(List.of()),
                List.of(source.zone(), source.zone()));
        return new Settlement(rows.countedPairs(), new Inputs(left, right, details));
    }

    /** Equal amounts in two currencies are a difference, so such a pair must be fetched even where the spec matches it. */
    private static List<Condition> conditions(MatchSpec spec, List<SideQuery> sides) {
        List<Condition> conditions = spec.passes().get(0).conditions();
        RoleInference inference =
                new RoleInference(sides.get(0).shape(), sides.get(1).shape(), spec);
        return Lists.plus(
                conditions,
                inference.roles().currency().stream()
                        .filter(currency ->
                                conditions.stream().map(inference::resolved).noneMatch(currency::equals))
                        .map(currency -> new Condition(currency.source1(), currency.source2(), Tolerance.exact()))
                        .toList());
    }
}
