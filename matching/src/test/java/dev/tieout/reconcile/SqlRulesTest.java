package dev.tieout.reconcile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.filter.Criterion;
import dev.tieout.filter.Field;
import dev.tieout.match.MatchSpec;
import dev.tieout.query.QuerySpec;
import dev.tieout.source.Dialect;
import dev.tieout.source.GuardedSql;
import dev.tieout.source.QueryResult;
import dev.tieout.source.Source;
import dev.tieout.table.ColumnType;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.testing.Tables;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SqlRulesTest {
    private static final String HEADER = "Ref, Amount:NUMBER, Day:DATE";
    private static final QuerySpec QUERY = QuerySpec.parse(
                    "SELECT * FROM A WHERE 1 = :one; SELECT * FROM B; #[MATCH] Ref = Ref, Amount = Amount, Day = Day;")
            .bind("one", 1);
    private static final Field REF_1 = Field.source1("Ref");
    private static final Field REF_2 = Field.source2("Ref");
    private static final Field AMOUNT_1 = Field.source1("Amount");
    private static final Field AMOUNT_2 = Field.source2("Amount");
    private static final List<Map.Entry<Criterion, String>> SAME_MEANING = List.of(
            Map.entry(REF_1.isEqualTo(REF_2), "source1.\"Ref\" = source2.ref"),
            Map.entry(REF_1.isNotEqualTo(REF_2), "source1.\"Ref\" != source2.\"Ref\""),
            Map.entry(REF_2.contains(REF_1), "CONTAINS(source2.\"Ref\", source1.\"Ref\")"),
            Map.entry(AMOUNT_1.isGreaterThan(AMOUNT_2), "source1.\"Amount\" > source2.\"Amount\""),
            Map.entry(
                    AMOUNT_1.within(20, AMOUNT_2),
                    "ABS(source1.\"Amount\" - source2.\"Amount\") <= IFF(source2.\"Amount\" = 0, 20, ABS(source2.\"Amount\") * 20 / 100)"),
            Map.entry(
                    Field.source1("Day").within(1, Field.source2("Day")),
                    "ABS(DATEDIFF(day, source1.\"Day\", source2.\"Day\")) <= 1"),
            Map.entry(AMOUNT_2.between(1, 3), "source2.\"Amount\" BETWEEN 1 AND 3"),
            Map.entry(REF_1.isEmpty(), "source1.\"Ref\" IS NULL"));

    @Test
    void aStatementsTablesCountTowardsTheMemoryLimitOnlyWhileItRuns() {
        Table.Builder rows = Table.builder().column("Ref", ColumnType.TEXT).column("Amount", ColumnType.NUMBER);
        for (int row = 0; row < 20_000; row++) {
            rows.row("x".repeat(200) + row, row);
        }
        Table table = rows.build();
        // The keys take 4 MB a side. Both sides and one copy of each fit, and a second copy does not.
        Reconciliation start = Reconciliation.of(table, table.filter(row -> true), MatchSpec.on("Amount"))
                .using(RunOptions.defaults().withMemoryLimit(26_000_000));
        Rule rule = Rule.named("r").whenSql("source1.ref = source2.ref").setTo(Status.RESOLVED);
        try (EmbeddedSource source = EmbeddedSource.builder().build()) {
            assertThat(start.apply(List.of(rule), source).overview().count(Status.RESOLVED))
                    .isEqualTo(40_000);
        }
    }

    @Property(seed = "16")
    void aFilterRuleAndTheSameRuleInSqlAgree(@ForAll long seed) {
        Random random = new Random(seed);
        Map.Entry<Criterion, String> first = SAME_MEANING.get(random.nextInt(6));
        Map.Entry<Criterion, String> second = SAME_MEANING.get(random.nextInt(SAME_MEANING.size()));
        boolean both = random.nextBoolean();
        Status status = random.nextInt(4) > 0 ? Status.MATCHED : Status.RESOLVED;
        Rule.Draft draft =
                random.nextBoolean() ? Rule.named("r") : Rule.named("r").onlyOpen();
        Rule.Draft last = Rule.named("s").priority(1).onlyOpen();
        List<Rule> filters = List.of(
                draft.when(
                                both
                                        ? first.getKey().and(second.getKey())
                                        : first.getKey().or(second.getKey()))
                        .setTo(status),
                last.when(Field.of("Amount").isLessThan(1)).setTo(Status.KNOWN_EXCEPTION));
        List<Rule> sql = List.of(
                draft.whenSql(first.getValue() + (both ? " AND " : " OR ") + second.getValue())
                        .setTo(status),
                last.whenSql("amount < 1 -- small").setTo(Status.KNOWN_EXCEPTION));
        try (EmbeddedSource source = source(table(random), table(random))) {
            Reconciliation start = Reconciliation.run(QUERY, source);
            Table expected = start.apply(filters).rows();
            assertThat(start.apply(sql, source).rows()).as("%s in memory", sql).isEqualTo(expected);
            assertThat(start.apply(sql, asWarehouse(source, Dialect.SNOWFLAKE)).rows())
                    .as("%s in the warehouse", sql)
                    .isEqualTo(expected);
        }
    }

    @Test
    void aWarehouseWhoseRowsChangedAppliesNothing() {
        Table rows = Tables.of(HEADER, "a, 1, 2026-01-01");
        List<Rule> rules =
                List.of(Rule.named("r").whenSql(SAME_MEANING.get(0).getValue()).setTo(Status.MATCHED));
        try (EmbeddedSource before = source(rows, rows);
                EmbeddedSource otherKey = source(rows, Tables.of(HEADER, "b, 1, 2026-01-01"));
                EmbeddedSource otherAmount = source(rows, Tables.of(HEADER, "a, 2, 2026-01-01"))) {
            Reconciliation result = Reconciliation.run(QUERY, before);
            for (Source changed : List.of(otherKey, otherAmount)) {
                assertThatThrownBy(() -> result.apply(rules, asWarehouse(changed, Dialect.SNOWFLAKE)))
                        .hasMessageContaining("The rows of source2 in warehouse have changed since they were matched");
            }
            assertThatThrownBy(() -> result.apply(rules, asWarehouse(before, Dialect.POSTGRESQL)))
                    .hasMessageContaining("An EmbeddedSource serves every reconciliation");
        }
    }

    @Test
    void aRefreshRunsTheQueriesAndSqlRulesAgain() {
        List<Rule> rules =
                List.of(Rule.named("r").whenSql(SAME_MEANING.get(0).getValue()).setTo(Status.MATCHED));
        Table rows = Tables.of(HEADER, "a, 1, 2026-01-01");

        try (EmbeddedSource later = source(rows, Tables.of(HEADER, "a, 2, 2026-01-01"))) {
            Reconciliation result = Reconciliation.of(rows, rows, MatchSpec.on("Ref"))
                    .refresh(Refresh.of(QUERY, later).applying(rules, later));

            assertThat(result.row(3).setBy()).isEqualTo("r");
            assertThat(result.details().query()).contains(QUERY);
            assertThatThrownBy(() -> Reconciliation.run(QuerySpec.parse("SELECT * FROM A;"), later))
                    .hasMessageStartingWith("Only a cross-check can be reconciled");
        }
    }

    @Test
    void aFailingSqlRuleSaysWhy() {
        Table rows = Tables.of(HEADER, "a, 1, 2026-01-01");
        try (EmbeddedSource source = EmbeddedSource.builder().build()) {
            List<Rule> rules = List.of(Rule.named("Ratio")
                    .whenSql("source1.\"Amount\" / (source2.\"Amount\" - 1) > 1")
                    .setTo(Status.MATCHED));
            assertThatThrownBy(() ->
                            Reconciliation.of(rows, rows, MatchSpec.on("Ref")).apply(rules, source))
                    .hasMessageStartingWith("The rule \"Ratio\" failed, so no rule was applied.")
                    .hasMessageContaining("zero");
        }
    }

    private static EmbeddedSource source(Table left, Table right) {
        return EmbeddedSource.builder().table("A", left).table("B", right).build();
    }

    /** Hides the engine's ability to take rows from memory, so that rules run as they do on Snowflake. */
    private static Source asWarehouse(Source source, Dialect dialect) {
        return new Source() {
            @Override
            public Dialect dialect() {
                return dialect;
            }

            @Override
            public String name() {
                return "warehouse";
            }

            @Override
            public QueryResult execute(GuardedSql sql, RunOptions options, OptionalLong rowLimit) {
                return source.execute(sql, options, rowLimit);
            }
        };
    }

    private static Table table(Random random) {
        List<String> refs = List.of("", "a", "B", "ab", "é");
        return Tables.of(
                HEADER,
                Stream.generate(() -> refs.get(random.nextInt(refs.size())) + ", "
                                + (random.nextInt(8) == 0 ? "" : BigDecimal.valueOf(5L * random.nextInt(-2, 9), 1))
                                + ", 2026-01-0" + (1 + random.nextInt(4)))
                        .limit(random.nextInt(25))
                        .toArray(String[]::new));
    }

    @Test
    void aSubqueryOverASourceIsRefused() {
        assertThatThrownBy(() -> Rule.named("Repeated")
                        .whenSql("(SELECT COUNT(*) FROM source1 s WHERE s.\"Ref\" = source1.\"Ref\") > 1")
                        .setTo(Status.RESOLVED))
                .hasMessageContaining("A subquery cannot read source1 or source2 as a table");
        assertThat(Rule.named("Listed")
                        .whenSql("EXISTS (SELECT 1 FROM LISTED l WHERE l.REF = source1.\"Ref\")")
                        .setTo(Status.RESOLVED)
                        .fields())
                .containsExactly(REF_1);
    }
}
