package dev.tieout.reconcile.internal;

import dev.tieout.dialect.SqlColumn;
import dev.tieout.dialect.SqlPart;
import dev.tieout.dialect.SqlWriter;
import dev.tieout.query.GuardedQuery;
import dev.tieout.query.internal.ConditionColumns;
import dev.tieout.reconcile.internal.SqlRules.DistinctKeys;
import dev.tieout.source.QueryResult;
import dev.tieout.source.Source;
import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.text.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Runs SQL rules on the database that a reconciliation's two queries read. The database numbers the distinct keys itself
 * and sends them back with the links, so links are used only if it saw exactly the keys that are held here.
 */
final class WarehouseRules implements SqlRules.Engine {
    private static final int VALUES_PER_LIST = 10_000;
    private static final int MOST_LISTED_KEYS = 50_000;

    private final Inputs inputs;
    private final Source source;
    private final GuardedQuery query;
    private final Job job;

    WarehouseRules(Inputs inputs, Source source, Job job) {
        if (!source.dialect().equals(ConditionColumns.DIALECT)
                || inputs.details().query().isEmpty()) {
            throw new TieoutException(
                    Code.UNSUPPORTED,
                    source.name()
                            + " cannot run this SQL rule: only Snowflake can, and only for a reconciliation whose two queries it ran. An EmbeddedSource serves every reconciliation.");
        }
        this.inputs = inputs;
        this.source = source;
        this.query = inputs.details().query().get().guard(source.dialect(), source.dialect());
        this.job = job;
    }

    /** Reads both queries again, and refuses unless they give the rows that are held, in any order. */
    void requireUnchanged() {
        List<QueryResult> now = query.execute(source, source, job.remainingOptions(), OptionalLong.empty());
        for (int side = 0; side < 2; side++) {
            if (!new Recognition(inputs.side(side), ColumnTable.of(now.get(side).table()), job).isUnchanged()) {
                throw changed(side);
            }
        }
    }

    @Override
    public int[] links(SqlPart statement, List<DistinctKeys> scopes) {
        List<DistinctKeys> everyKey =
                scopes.stream().map(keys -> ofEveryRow(keys.scope())).toList();
        List<int[]> seen = IntStream.range(0, scopes.size())
                .mapToObj(i -> placesAmongAll(scopes.get(i), everyKey.get(i)))
                .toList();
        // The users' queries come first, so that no name defined here hides one of their tables.
        List<SqlPart> parts =
                new ArrayList<>(everyKey.stream().map(this::numberedKeys).toList());
        for (int i = 0; i < scopes.size(); i++) {
            RuleScope scope = scopes.get(i).scope();
            parts.add(SqlPart.of(
                    scope.name() + " AS (SELECT * FROM {} WHERE {})",
                    keysOf(scope),
                    isAmong(seen.get(i), everyKey.get(i).ranks().examples().length)));
        }
        RuleScope own = scopes.get(0).scope();
        SqlPart whole = SqlPart.of(
                "WITH {} SELECT {}, l.{} FROM {} k LEFT JOIN ({}) l ON l.{} = k.{} ORDER BY k.{}",
                SqlPart.join(", ", parts),
                SqlPart.join(
                        ", ",
                        own.table().columnNames().stream()
                                .map(name -> SqlPart.of("k.{}", SqlPart.quoted(name)))
                                .toList()),
                SqlRules.LINK,
                keysOf(own),
                statement,
                SqlRules.PLACE,
                SqlRules.PLACE,
                SqlRules.PLACE);
        ColumnTable found = ColumnTable.of(source.query(whole.guard(source.dialect()), job.remainingOptions()));
        if (!found.select(own.table().columnNames().toArray(String[]::new))
                .equals(everyKey.get(0).table())) {
            throw changed(own.side());
        }
        Column links = found.column(found.columns().size() - 1);
        int[] seenOfOther = seen.get(seen.size() - 1);
        return Arrays.stream(seen.get(0))
                .map(place -> SqlRules.place(links, place))
                .map(link -> link < 0 ? -1 : Rows.countBelow(seenOfOther, link))
                .toArray();
    }

    private DistinctKeys ofEveryRow(RuleScope scope) {
        ColumnTable table = inputs.side(scope.side());
        return DistinctKeys.of(new RuleScope(
                scope.side(),
                table.select(scope.table().columnNames().toArray(String[]::new)),
                Rows.upTo(table.rowCount())));
    }

    private static int[] placesAmongAll(DistinctKeys seen, DistinctKeys all) {
        return Rows.pick(
                all.ranks().ofRow(), Rows.pick(seen.scope().rows(), seen.ranks().examples()));
    }

    private static SqlPart keysOf(RuleScope scope) {
        return SqlPart.quoted("Tieout keys of " + scope.name());
    }

    /** Text loses its collation, so that keys are distinct and ordered by code point, as they are here. */
    private SqlPart numberedKeys(DistinctKeys keys) {
        ColumnTable table = keys.scope().table();
        SqlWriter writer = source.dialect().writer();
        List<SqlPart> columns = new ArrayList<>();
        List<SqlPart> order = new ArrayList<>();
        for (String name : table.columnNames()) {
            ColumnType type = table.columnType(name);
            SqlColumn column = new SqlColumn(SqlPart.of("q.{}", SqlPart.quoted(name)), type, 0);
            columns.add(SqlPart.of(
                    "{} AS {}",
                    type == ColumnType.TEXT ? writer.exactValue(column) : column.sql(),
                    SqlPart.quoted(name)));
            order.add(writer.ascending(SqlPart.quoted(name), type));
        }
        return SqlPart.of(
                "{} AS (SELECT d.*, ROW_NUMBER() OVER (ORDER BY {}) - 1 AS {} FROM (SELECT DISTINCT {} FROM {} q) d)",
                keysOf(keys.scope()),
                SqlPart.join(", ", order),
                SqlRules.PLACE,
                SqlPart.join(", ", columns),
                SqlPart.subquery(query.queries().get(keys.scope().side())));
    }

    private static SqlPart isAmong(int[] places, int count) {
        if (places.length == count || places.length == 0) {
            return SqlPart.of(places.length == count ? "TRUE" : "FALSE");
        }
        if (places.length > MOST_LISTED_KEYS) {
            throw new TieoutException(
                    Code.LIMIT_EXCEEDED,
                    "In the warehouse, an onlyOpen rule can see " + Wording.count(MOST_LISTED_KEYS)
                            + " distinct keys of a source at most. Run it on an EmbeddedSource.");
        }
        List<SqlPart> lists = new ArrayList<>();
        for (int from = 0; from < places.length; from += VALUES_PER_LIST) {
            String list = Arrays.stream(places, from, Math.min(places.length, from + VALUES_PER_LIST))
                    .mapToObj(Integer::toString)
                    .collect(Collectors.joining(","));
            lists.add(SqlPart.of("{} IN (" + list + ")", SqlRules.PLACE));
        }
        return SqlPart.join(" OR ", lists);
    }

    private TieoutException changed(int side) {
        return Decisions.refusal(
                "The rows of source" + (side + 1) + " in " + source.name()
                        + " have changed since they were matched, so no rule was applied. Refresh first, or run the rules on an EmbeddedSource, which also serves the remainder of a warehouse run.");
    }
}
