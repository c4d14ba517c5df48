package dev.tieout.publish;

import dev.tieout.source.Dialect;
import dev.tieout.source.GuardedSql;
import dev.tieout.source.internal.SqlPart;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The gate's own statement. It is made from the measure, the period and the grouping, and never sees the candidate.
 * Being one statement, it reads one state of the data. Its rows are Part, Group, Value and Items: Part is
 * {@link #GROUPS}, {@link #TOTAL}, or the position of a flaw whose number of cases is in Items.
 */
final class GateQuery {
    static final int GROUPS = -2;
    static final int TOTAL = -1;

    private final Measure measure;
    private final Dialect dialect;
    private final Joins joins;
    private final List<String> flaws = new ArrayList<>();
    private final List<SqlPart> parts = new ArrayList<>();
    private final GuardedSql sql;

    GateQuery(Measure measure, Question question, DateRange days, Dialect dialect) {
        this.measure = measure;
        this.dialect = dialect;
        this.joins = new Joins(measure, dialect);
        Optional<Joins.GroupColumn> group = question.groupColumn().map(joins::groupColumn);
        String dateColumn = measure.coverage().orElseThrow().dateColumn();
        SqlPart day = epochDay(joins.sql(dateColumn));
        SqlPart value = joins.sql(measure.aggregation().value());
        List<SqlPart> eligible =
                new ArrayList<>(measure.filters().stream().map(joins::sql).toList());
        measure.statusRule().ifPresent(rule -> eligible.add(status(rule)));
        SqlPart from = joins.from();

        addFigures(group, question.monthly());
        addKeyFlaws(measure.base().table(), measure.base().key());
        for (int i = 0; i < measure.lookups().size(); i++) {
            addLookupFlaws(i, from);
        }
        addFlaw(
                "Eligible items with no " + dateColumn,
                SqlPart.of("FROM \"tieout_eligible\" WHERE \"tieout_day\" IS NULL"));
        if (measure.aggregation().kind() != Aggregation.Kind.COUNT) {
            addFlaw(
                    "Eligible items with no " + measure.aggregation().value(),
                    SqlPart.of("FROM \"tieout_eligible\" WHERE \"tieout_value\" IS NULL"));
        }
        this.sql = SqlPart.of(
                        """
                        WITH "tieout_eligible" AS (
                          SELECT {}{} AS "tieout_day", {} AS "tieout_value"
                          {}{}),
                        "tieout_counted" AS (SELECT * FROM "tieout_eligible" WHERE "tieout_day" BETWEEN {} AND {})
                        {}""",
                        group.map(column -> SqlPart.of("{} AS \"tieout_of\", ", column.ofItem()))
                                .orElse(SqlPart.EMPTY),
                        day,
                        value,
                        from,
                        eligible.isEmpty()
                                ? SqlPart.EMPTY
                                : SqlPart.of("\n  WHERE {}", SqlPart.join(" AND ", eligible)),
                        number(days.first().toEpochDay()),
                        number(days.last().toEpochDay()),
                        SqlPart.join("\nUNION ALL ", parts))
                .guard(dialect);
    }

    GuardedSql sql() {
        return sql;
    }

    /** Says what each flaw's row counts. */
    List<String> flaws() {
        return flaws;
    }

    /** The typed Group comes first, because PostgreSQL takes a union's types from its first two branches. */
    private void addFigures(Optional<Joins.GroupColumn> group, boolean monthly) {
        SqlPart figure = SqlPart.of(
                switch (measure.aggregation().kind()) {
                    case SUM -> "SUM(\"tieout_value\")";
                    case COUNT -> "COUNT(\"tieout_value\")";
                    case AVERAGE -> "AVG(\"tieout_value\")";
                    case DISTINCT_COUNT -> "COUNT(DISTINCT \"tieout_value\")";
                });
        String select = "SELECT {} AS \"Part\", {} AS \"Group\", {} AS \"Value\", {} AS \"Items\" FROM {}";
        SqlPart all = SqlPart.of("COUNT(*)");
        if (group.isPresent()) {
            SqlPart withEmptyGroups =
                    SqlPart.of("""
                    (
                      SELECT "tieout_of", "tieout_value", 1 AS "tieout_item" FROM "tieout_counted"
                      UNION ALL SELECT {}, NULL, 0 FROM {} GROUP BY 1) AS "tieout_rows" GROUP BY 2""", group.get().column(), group.get().table());
            parts.add(SqlPart.of(
                    select,
                    number(GROUPS),
                    SqlPart.of("\"tieout_of\""),
                    figure,
                    SqlPart.of("SUM(\"tieout_item\")"),
                    withEmptyGroups));
        } else if (monthly) {
            parts.add(SqlPart.of(
                    select, number(GROUPS), month(), figure, all, SqlPart.of("\"tieout_counted\" GROUP BY 2")));
        }
        parts.add(SqlPart.of(select, number(TOTAL), SqlPart.of("NULL"), figure, all, SqlPart.of("\"tieout_counted\"")));
    }

    private void addKeyFlaws(String table, List<String> key) {
        List<SqlPart> columns = key.stream().map(joins::name).toList();
        SqlPart missing = SqlPart.join(
                " OR ",
                columns.stream().map(column -> SqlPart.of("{} IS NULL", column)).toList());
        String names = String.join(", ", key);
        addFlaw("Rows of " + table + " with no " + names, SqlPart.of("FROM {} WHERE {}", joins.name(table), missing));
        addFlaw(
                "Values of " + names + " that " + table + " has more than once",
                SqlPart.of(
                        "FROM (SELECT COUNT(*) AS \"tieout_copies\" FROM {} WHERE NOT ({}) GROUP BY {} HAVING COUNT(*) > 1) AS \"tieout_keys\"",
                        joins.name(table),
                        missing,
                        SqlPart.join(", ", columns)));
    }

    /** A filter that reads a lookup cannot excuse an item that has no row there. */
    private void addLookupFlaws(int index, SqlPart from) {
        Measure.Lookup lookup = measure.lookups().get(index);
        addKeyFlaws(lookup.table(), List.of(lookup.key()));
        List<SqlPart> conditions = new ArrayList<>(List.of(joins.unmatched(index)));
        measure.filters().stream()
                .filter(filter -> !joins.namesLookup(filter))
                .forEach(filter -> conditions.add(joins.sql(filter)));
        addFlaw(
                "Items whose " + lookup.column() + " is not in " + lookup.table(),
                SqlPart.of("{}\n  WHERE {}", from, SqlPart.join(" AND ", conditions)));
    }

    private void addFlaw(String description, SqlPart cases) {
        parts.add(SqlPart.of("SELECT {}, NULL, NULL, COUNT(*) {}", number(flaws.size()), cases));
        flaws.add(description);
    }

    /** PostgreSQL compares neither an enum nor a number with a bound text; Snowflake converts by itself. */
    private SqlPart status(StatusRule rule) {
        SqlPart column = joins.sql(rule.column());
        SqlPart text = SqlPart.of("CAST({} AS VARCHAR)", column);
        return SqlPart.of(
                rule.kind() == StatusRule.Kind.INCLUDING
                        ? "TRIM({}) <> '' AND {} IN ({})"
                        : "TRIM({}) <> '' AND {} NOT IN ({})",
                text,
                dialect == Dialect.POSTGRESQL ? text : column,
                SqlPart.join(", ", rule.statuses().stream().map(SqlPart::value).toList()));
    }

    /** Goes through the epoch because a cast to DATE would follow the session's zone, which may be the JVM's. */
    private SqlPart epochDay(SqlPart date) {
        return SqlPart.of(
                dialect == Dialect.POSTGRESQL
                        ? "FLOOR(FLOOR(EXTRACT(EPOCH FROM {})) / 86400)"
                        : "FLOOR(DATE_PART(EPOCH_SECOND, {}) / 86400)",
                date);
    }

    private SqlPart month() {
        return SqlPart.of(
                dialect == Dialect.POSTGRESQL
                        ? "CAST(DATE_TRUNC('MONTH', TIMESTAMP '1970-01-01' + \"tieout_day\" * INTERVAL '1 day') AS DATE)"
                        : "DATE_TRUNC('MONTH', DATEADD(DAY, \"tieout_day\", DATE '1970-01-01'))");
    }

    private static SqlPart number(long value) {
        return SqlPart.of(Long.toString(value));
    }
}
