package dev.tieout.query;

import static dev.tieout.source.Dialect.POSTGRESQL;
import static dev.tieout.source.Dialect.SNOWFLAKE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.match.Ignore;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Tolerance;
import dev.tieout.source.GuardedSql;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class QuerySpecTest {
    private static final LocalDate DAY = LocalDate.of(2026, 1, 31);
    private static final QuerySpec CROSS_CHECK = QuerySpec.parse("""
            SELECT NO AS "Invoice", ROUND(GROSS, 2) AS "Gross", GROSS AS gross FROM LEDGER WHERE ISSUED >= :Start;
            SELECT DOC AS "Document", TOTAL AS "Gross" FROM VAT_RETURN WHERE DAY >= :Start AND KIND = :Kind;
            #[MATCH]
            invoice = "Document", "Gross" = "Gross" WITHIN 1, Gross = Gross WITHIN 0.05 ABSOLUTE;
            """);

    @Test
    void aCrossCheckGivesTwoQueriesAndASpec() {
        GuardedQuery guarded =
                CROSS_CHECK.bind("Start", DAY).bind("Kind", "sale").guard(SNOWFLAKE, SNOWFLAKE);
        assertThat(guarded.layout()).isEqualTo(Layout.CROSS_CHECK);
        assertThat(guarded.queries().get(1).jdbcText())
                .isEqualTo(
                        "SELECT DOC AS \"Document\", TOTAL AS \"Gross\" FROM VAT_RETURN WHERE DAY >= ? AND KIND = ?");
        assertThat(guarded.queries().get(1).binds()).containsExactly(DAY, "sale");
        assertThat(guarded.queries().get(1).placeOf(7)).isEqualTo("line 2, column 8");
        assertThat(guarded.matchSpec())
                .contains(MatchSpec.on("Invoice", "Document")
                        .and("Gross", Tolerance.within(1))
                        .and("GROSS", "Gross", Tolerance.amount("0.05")));
    }

    @Test
    void eachQueryIsReadInItsOwnDialect() {
        QuerySpec query =
                QuerySpec.parse("SELECT 'it\\'s;' AS a // c;\n; SELECT j ->> '\\' AS b FROM t; #[MATCH] a = b;");
        GuardedQuery guarded = query.guard(SNOWFLAKE, POSTGRESQL);
        assertThat(guarded.queries()).extracting(GuardedSql::dialect).containsExactly(SNOWFLAKE, POSTGRESQL);
        assertThat(guarded.matchSpec()).contains(MatchSpec.on("A", "b"));
        assertThatThrownBy(() -> query.guard(SNOWFLAKE, SNOWFLAKE)).hasMessageContaining("->> is not allowed");
    }

    @Test
    void aRunListsMissingAndUnknownParameters() {
        assertThatThrownBy(() -> CROSS_CHECK.bind("start", DAY).guard(SNOWFLAKE, SNOWFLAKE))
                .hasMessage("Missing parameters :Start, :Kind. Bind a value to each. Unknown parameter :start."
                        + " The query has :Start, :Kind.");
    }

    @Test
    void aParameterHasTheTypeDeclaredOrBound() {
        QuerySpec query =
                CROSS_CHECK.declare(Parameter.of("Start", ParameterType.DATE).describedAs("First day"));
        assertThat(query.parameters().get(1).type()).isEmpty();
        assertThat(query.bind("Kind", 0.1).parameters())
                .containsExactly(
                        new Parameter("Start", Optional.of(ParameterType.DATE), "First day"),
                        Parameter.of("Kind", ParameterType.NUMBER));
        assertThat(query.bind("Start", "2026-01-31").bind("Kind", 0.1).values().values())
                .containsExactly(DAY, new BigDecimal("0.1"));
        assertThatThrownBy(() -> query.bind("Start", 7)).hasMessageContaining(":Start takes a Date");
        assertThatThrownBy(() -> query.bind("Start", "secret"))
                .hasMessageNotContaining("secret")
                .hasNoCause();
        assertThatThrownBy(() -> query.bind("Kind", true)).hasMessageContaining("Give a String");
        assertThat(query.bind("Kind", "secret").toString()).doesNotContain("secret");
    }

    @Test
    void sideBySideTextsAreReadApart() {
        QuerySpec pair = QuerySpec.sideBySide("SELECT :a AS x -- first", "SELECT :a AS y; #[MATCH] x = y;")
                .bind("a", 1);
        assertThat(pair.layout()).isEqualTo(Layout.SIDE_BY_SIDE);
        assertThat(pair.diagnostics())
                .filteredOn(Diagnostic::blocksRun)
                .extracting(Diagnostic::part)
                .containsOnly(1);
        assertThat(QuerySpec.sideBySide("SELECT 1 -- a", "SELECT 2")
                        .guard(SNOWFLAKE, SNOWFLAKE)
                        .queries())
                .hasToString("[SELECT 1, SELECT 2]");
    }

    @Test
    void conditionsReadBackAsTheyPrint() {
        MatchSpec spec = MatchSpec.on("a \"b\"", "Ref", Tolerance.ignoring(Ignore.CASE, Ignore.SPACES))
                .and("Amount", Tolerance.percent("0.5"))
                .and("Day", Tolerance.days(-1, 3))
                .and("Paid", Tolerance.days(2));
        assertThat(MatchConditions.parse(spec.toString())).isEqualTo(spec);
        assertThat(MatchConditions.parse("Größe = ref;")).isEqualTo(MatchSpec.on("Größe", "ref"));
        assertThatThrownBy(() -> MatchConditions.parse("")).hasMessageStartingWith("Invalid match condition setup");
    }
}
