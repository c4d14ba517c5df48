package dev.tieout.reconcile.internal;

import dev.tieout.match.MatchSpec;
import dev.tieout.query.GuardedQuery;
import dev.tieout.query.QuerySpec;
import dev.tieout.reconcile.RunDetails;
import dev.tieout.source.QueryResult;
import dev.tieout.source.Source;
import dev.tieout.source.internal.SpelledValues;
import dev.tieout.table.RowOrigin;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.text.Wording;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The two tables of a reconciliation, and where they came from. */
public record Inputs(ColumnTable left, ColumnTable right, RunDetails details) {
    public static Inputs of(Table left, Table right, MatchSpec spec, Job job) {
        return new Inputs(
                ColumnTable.of(left),
                ColumnTable.of(right),
                new RunDetails(job.options().clock().instant(), spec, Optional.empty(), List.of(), List.of()));
    }

    public static Inputs fetch(QuerySpec query, Source source1, Source source2, Job job) {
        GuardedQuery guarded =
                query.guard(source1.dialect(job.remainingOptions()), source2.dialect(job.remainingOptions()));
        MatchSpec spec = specOf(guarded);
        List<QueryResult> results = guarded.execute(source1, source2, job.remainingOptions(), OptionalLong.empty());
        spec.passes().stream()
                .flatMap(pass -> pass.conditions().stream())
                .forEach(condition -> SpelledValues.requireComparable(
                        results.get(0), condition.source1(), results.get(1), condition.source2()));
        List<String> queryIds =
                results.stream().flatMap(result -> result.queryId().stream()).toList();
        return new Inputs(
                ColumnTable.of(results.get(0).table()),
                ColumnTable.of(results.get(1).table()),
                new RunDetails(
                        job.options().clock().instant(),
                        spec,
                        Optional.of(query),
                        List.of(source1.name(), source2.name()),
                        queryIds,
                        List.of(source1.zone(), source2.zone())));
    }

    public static MatchSpec specOf(GuardedQuery query) {
        return query.matchSpec()
                .orElseThrow(() -> new TieoutException(
                        Code.INVALID_SQL,
                        "Only a cross-check can be reconciled: two queries, then #[MATCH] and its conditions."));
    }

    public RoleInference inference() {
        return new RoleInference(left, right, details.spec());
    }

    MatchSpec specToRun() {
        return inference().toRun(details.spec().passes());
    }

    /** Returns some ascending rows, which are numbered through. */
    Inputs take(int[] rows, Job job) {
        return new Inputs(left.take(rowsIn(0, rows), job), right.take(rowsIn(1, rows), job), details);
    }

    Inputs with(int side, ColumnTable table) {
        return side == 0 ? new Inputs(table, right, details) : new Inputs(left, table, details);
    }

    Inputs with(MatchSpec spec) {
        return new Inputs(
                left,
                right,
                new RunDetails(
                        details.at(), spec, details.query(), details.sources(), details.queryIds(), details.zones()));
    }

    /** Returns what people call the sides: the tables' names, or source1 and source2 if those do not tell them apart. */
    public List<String> names() {
        String first = Wording.printable(left.name().orElse("source1"));
        String second = Wording.printable(right.name().orElse("source2"));
        return first.equals(second) ? List.of("source1", "source2") : List.of(first, second);
    }

    public int leftCount() {
        return left.rowCount();
    }

    public int rowCount() {
        return left.rowCount() + right.rowCount();
    }

    /** Returns source1 for side 0, and source2 for side 1. */
    public ColumnTable side(int side) {
        return side == 0 ? left : right;
    }

    /** Returns the number of a side's first row, when rows are numbered through. */
    public int start(int side) {
        return side == 0 ? 0 : leftCount();
    }

    public int sideOf(int row) {
        return row < leftCount() ? 0 : 1;
    }

    Optional<RowOrigin> origin(int row) {
        return side(sideOf(row)).origin(row - start(sideOf(row)));
    }

    /** Returns " (bank.csv, line 7)" for a message. A position in a query's result would not help to find the row. */
    String fileOf(int row) {
        return origin(row)
                .filter(origin -> origin.kind() == RowOrigin.Kind.FILE)
                .map(origin -> " (" + origin + ")")
                .orElse("");
    }

    /** Gives a table of these rows, which are numbered through, their origins. */
    ColumnTable withOrigins(ColumnTable table, int[] rows) {
        long shift = (long) left.originPlaces().size() << 32;
        return table.withOriginCodes(Lists.plus(left.originPlaces(), right.originPlaces()), i -> {
            int side = sideOf(rows[i]);
            long code = side(side).originCode(rows[i] - start(side));
            return code == 0 ? 0 : code + side * shift;
        });
    }

    /** Returns one side's part of some ascending rows, as rows of that side's table. */
    public int[] rowsIn(int side, int[] rows) {
        int split = Rows.countBelow(rows, leftCount());
        return side == 0 ? Arrays.copyOf(rows, split) : Rows.shifted(rows, split, -leftCount());
    }
}
