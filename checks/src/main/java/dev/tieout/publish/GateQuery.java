package dev.tieout.publish;

import dev.tieout.dialect.SqlColumn;
import dev.tieout.dialect.SqlPart;
import dev.tieout.dialect.SqlWriter;
import dev.tieout.source.GuardedSql;
import dev.tieout.source.Source;
import dev.tieout.table.ColumnType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The gate's own statement. It is made from the measure, the period and the grouping, and never sees the candidate.
 * Being one statement, it reads one state of the data. Its rows are Part, Group, Value, Items and Status. Part is one of
 * the constants here, or the position of a flaw whose number of cases is in Items.
 */
final class GateQuery {
    /** A status that resembles a declared one. Items is 1 if the rule names it. */
    static final int STATUSES = -5;
    /** Items is 1 if the statement ran in the zone that the source claims. */
    static final int IN_ZONE = -4;
    /** Items is 1 if the table has rows and none is eligible. */
    static final int ADMITS_NONE = -3;
    /** The figures of one group. */
    static final int GROUPS = -2;
    /** The ungrouped figures. */
    static final int TOTAL = -1;

    /** A day of winter and one of summer, long enough ago for every database's zone rules to agree with Java's. */
    private static final List<LocalDate> ZONE_PROBES = List.of(LocalDate.of(2020, 1, 15), LocalDate.of(2020, 7, 15));

    private final Measure measure;
    private final SqlWriter writer;
    private final Joins joins;
    private final List<String> flaws = new ArrayList<>();
    private final List<SqlPart> parts = new ArrayList<>();
    private final GuardedSql sql;

    GateQuery(Measure measure, Question question, DateRange days, Source source) {
        this.measure = measure;
        this.writer = source.dialect().writer();
        this.joins = new Joins(measure, source.dialect());
        Optional<Joins.GroupColumn> group = question.groupColumn().map(joins::groupColumn);
        String dateColumn = measure.coverage().orElseThrow().dateColumn();
        SqlPart day = writer.dayOf(joins.sql(dateColumn));
        SqlPart value = joins.sql(measure.aggregation().value());
        List<SqlPart> eligible =
                new ArrayList<>(measure.filters().stream().map(joins::sql).toList());
        measure.statusRule().ifPresent(rule -> eligible.add(admitted(rule)));
        SqlPart from = joins.from();

        addFigures(group, question.monthly());
        addZoneProbe(source.zone());
        addCount(
                ADMITS_NONE,
                SqlPart.of(
                        "FROM ({}) AS \"tieout_any\" WHERE NOT EXISTS (SELECT 1 FROM \"tieout_eligible\")",
                        writer.limit(
                                SqlPart.of(
                                        "SELECT 1 AS \"tieout_one\" FROM {}",
                                        joins.name(measure.base().table())),
                                1)));
        measure.statusRule().ifPresent(rule -> addStatuses(rule, from));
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
                          SELECT {group}{day} AS "tieout_day", {value} AS "tieout_value"
                          {from}{where}),
                        "tieout_counted" AS (SELECT * FROM "tieout_eligible" WHERE "tieout_day" BETWEEN {first} AND {last})
                        {parts}""",
                        Map.of(
                                "group",
                                group.map(column -> SqlPart.of("{} AS \"tieout_of\", ", column.ofItem()))
                                        .orElse(SqlPart.EMPTY),
                                "day",
                                day,
                                "value",
                                value,
                                "from",
                                from,
                                "where",
                                eligible.isEmpty()
                                        ? SqlPart.EMPTY
                                        : SqlPart.of("\n  WHERE {}", SqlPart.join(" AND ", eligible)),
                                "first",
                                SqlPart.value(days.first()),
                                "last",
                                SqlPart.value(days.last()),
                                "parts",
                                SqlPart.join("\nUNION ALL ", parts)))
                .guard(source.dialect());
    }

    GuardedSql sql() {
        return sql;
    }

    /** Says what each flaw's row counts. */
    List<String> flaws() {
        return flaws;
    }

    /** The typed Group comes first, because some databases take a union's types from its first two branches. */
    private void addFigures(Optional<Joins.GroupColumn> group, boolean monthly) {
        SqlPart figure = SqlPart.of(
                switch (measure.aggregation().kind()) {
                    case SUM -> "SUM(\"tieout_value\")";
                    case COUNT -> "COUNT(\"tieout_value\")";
                    case AVERAGE -> "AVG(\"tieout_value\")";
                    case DISTINCT_COUNT -> "COUNT(DISTINCT \"tieout_value\")";
                });
        String select =
                "SELECT {} AS \"Part\", {} AS \"Group\", {} AS \"Value\", {} AS \"Items\", {} AS \"Status\" FROM {}";
        SqlPart noStatus = writer.text(SqlPart.of("NULL"));
        if (group.isPresent() || monthly) {
            SqlPart rows = group.map(column -> SqlPart.of("""
                      SELECT "tieout_of", "tieout_value", 1 AS "tieout_item" FROM "tieout_counted"
                      UNION ALL SELECT {}, NULL, 0 FROM {} GROUP BY {}""", column.column(), column.table(), column.column()))
                    .orElseGet(() -> SqlPart.of(
                            "SELECT {} AS \"tieout_of\", \"tieout_value\", 1 AS \"tieout_item\" FROM \"tieout_counted\"",
                            writer.monthOf(SqlPart.quoted("tieout_day"))));
            parts.add(SqlPart.of(
                    select,
                    SqlPart.number(GROUPS),
                    SqlPart.quoted("tieout_of"),
                    figure,
                    SqlPart.of("SUM(\"tieout_item\")"),
                    noStatus,
                    SqlPart.of("(\n{}) AS \"tieout_rows\" GROUP BY \"tieout_of\"", rows)));
        }
        parts.add(SqlPart.of(
                select,
                SqlPart.number(TOTAL),
                SqlPart.of("NULL"),
                figure,
                SqlPart.of("COUNT(*)"),
                noStatus,
                SqlPart.quoted("tieout_counted")));
    }

    /** The evidence names the source's zone, so a source that ran in another one must not be believed. */
    private void addZoneProbe(ZoneId zone) {
        List<SqlPart> probes = new ArrayList<>();
        for (LocalDate day : ZONE_PROBES) {
            Instant start = day.atStartOfDay(zone).toInstant();
            probes.add(SqlPart.of(
                    "{} < {}", writer.dayOf(SqlPart.value(start.minusSeconds(1))), writer.dayOf(SqlPart.value(start))));
        }
        parts.add(SqlPart.of(
                "SELECT {}, NULL, NULL, CASE WHEN {} THEN 1 ELSE 0 END, NULL",
                SqlPart.number(IN_ZONE),
                SqlPart.join(" AND ", probes)));
    }

    private void addStatuses(StatusRule rule, SqlPart from) {
        SqlPart status = SqlPart.quoted("tieout_status");
        parts.add(SqlPart.of(
                "SELECT {}, NULL, NULL, CASE WHEN {} THEN 1 ELSE 0 END, {} FROM (SELECT DISTINCT {} AS {} {}) AS \"tieout_statuses\" WHERE {}",
                SqlPart.number(STATUSES),
                writer.isAmong(status, rule.statuses()),
                writer.exactValue(new SqlColumn(writer.text(status), ColumnType.TEXT, 0)),
                joins.sql(rule.column()),
                status,
                from,
                new StatusSpellings(rule).resembles(writer.text(status), writer)));
    }

    private void addKeyFlaws(String table, List<String> key) {
        List<SqlPart> columns = key.stream().map(joins::name).toList();
        SqlPart missing = SqlPart.join(" OR ", columns.size(), i -> SqlPart.of("{} IS NULL", columns.get(i)));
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
        addCount(flaws.size(), cases);
        flaws.add(description);
    }

    private void addCount(int part, SqlPart cases) {
        parts.add(SqlPart.of("SELECT {}, NULL, NULL, COUNT(*), NULL {}", SqlPart.number(part), cases));
    }

    private SqlPart admitted(StatusRule rule) {
        SqlPart column = joins.sql(rule.column());
        return SqlPart.of(
                rule.kind() == StatusRule.Kind.INCLUDING ? "TRIM({}) <> '' AND ({})" : "TRIM({}) <> '' AND NOT ({})",
                writer.text(column),
                writer.isAmong(column, rule.statuses()));
    }
}
