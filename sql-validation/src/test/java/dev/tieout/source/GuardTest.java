package dev.tieout.source;

import static dev.tieout.source.Dialect.POSTGRESQL;
import static dev.tieout.source.Dialect.SNOWFLAKE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tieout.dialect.SqlPart;
import dev.tieout.query.Diagnostic;
import dev.tieout.query.QuerySpec;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.testing.ExternalData;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GuardTest {
    @Test
    void agreesWithEveryLabelledStatement() throws IOException {
        ObjectMapper json = new ObjectMapper();
        List<String> lines = Files.readAllLines(ExternalData.path("cases/guard.jsonl"));
        List<String> disagreements = new ArrayList<>();
        for (String line : lines) {
            JsonNode labelled = json.readTree(line);
            String sql = labelled.get("sql").asText();
            boolean admitted = QuerySpec.parse(sql).diagnostics().stream().noneMatch(Diagnostic::blocksRun);
            if (admitted != labelled.get("admit").asBoolean()) {
                disagreements.add(sql);
            }
        }
        assertThat(lines).hasSizeGreaterThan(2900);
        assertThat(disagreements).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            SNOWFLAKE  ~ delete from t                                          ~ DELETE ~ 1
            SNOWFLAKE  ~ (DROP TABLE t)                                         ~ DROP ~ 2
            SNOWFLAKE  ~ SHOW TABLES                                            ~ SHOW ~ 1
            SNOWFLAKE  ~ SELECT 1; TRUNCATE t                                   ~ TRUNCATE ~ 11
            SNOWFLAKE  ~ SELECT 1; SELECT 2                                     ~ second statement ~ 11
            SNOWFLAKE  ~ SELECT 1 ->> DELETE FROM t                             ~ ->> ~ 10
            SNOWFLAKE  ~ SELECT 1 /* a /* b */ ; DELETE FROM t; -- */           ~ DELETE ~ 25
            SNOWFLAKE  ~ SELECT 'a\\\\'; DELETE FROM t -- '                     ~ DELETE ~ 15
            SNOWFLAKE  ~ WITH p AS PROCEDURE () RETURNS INT AS $$ $$ CALL p()   ~ PROCEDURE ~ 11
            SNOWFLAKE  ~ WITH a AS (SELECT 1) INSERT INTO t SELECT * FROM a     ~ INSERT ~ 22
            SNOWFLAKE  ~ WITH a AS (SELECT 1) MERGE INTO t USING a ON 1 = 1     ~ MERGE ~ 22
            SNOWFLAKE  ~ WITH a AS (SELECT 1) CALL p()                          ~ CALL ~ 22
            SNOWFLAKE  ~ SELECT 1 UPDATE t SET a = 1                            ~ UPDATE ~ 10
            SNOWFLAKE  ~ SELECT a INTO b FROM t                                 ~ INTO ~ 10
            SNOWFLAKE  ~ SELECT a FROM t FOR /**/ UPDATE                        ~ FOR UPDATE ~ 17
            SNOWFLAKE  ~ SELECT s . nextval                                     ~ NEXTVAL ~ 12
            SNOWFLAKE  ~ SELECT s."NEXTVAL"                                     ~ NEXTVAL ~ 10
            SNOWFLAKE  ~ SELECT * FROM TABLE(GETNEXTVAL(s))                     ~ GETNEXTVAL ~ 21
            SNOWFLAKE  ~ SELECT system$cancel_all_queries(1)                    ~ SYSTEM$CANCEL_ALL_QUERIES ~ 8
            SNOWFLAKE  ~ SELECT "SYSTEM$WAIT"(1)                                ~ SYSTEM$WAIT ~ 8
            SNOWFLAKE  ~ SELECT IDENTIFIER('\\x53YSTEM$WAIT')(1)                ~ YSTEM$WAIT ~ 19
            SNOWFLAKE  ~ SELECT * FROM @stage/a//b; DELETE FROM t               ~ path or a comment ~ 15
            SNOWFLAKE  ~ SELECT ?                                               ~ positional bind ~ 8
            SNOWFLAKE  ~ SELECT :1                                              ~ positional bind ~ 8
            SNOWFLAKE  ~ SELECT 'open                                           ~ never closed ~ 8
            POSTGRESQL ~ WITH d AS (DELETE FROM t RETURNING *) SELECT * FROM d  ~ DELETE ~ 12
            POSTGRESQL ~ WITH d AS NOT MATERIALIZED (UPDATE t SET a = 1) SELECT 1 ~ UPDATE ~ 29
            POSTGRESQL ~ SELECT 1 /* /* */ ' */; DELETE FROM t -- '             ~ DELETE ~ 25
            POSTGRESQL ~ SELECT E'\\''; DELETE FROM t -- '                      ~ DELETE ~ 15
            POSTGRESQL ~ SELECT '\\'; DELETE FROM t -- '                        ~ DELETE ~ 13
            POSTGRESQL ~ SELECT $a$ ' $$ $a$; DELETE FROM t -- '                ~ DELETE ~ 22
            POSTGRESQL ~ SELECT 4 // 2; DELETE FROM t                           ~ DELETE ~ 16
            POSTGRESQL ~ SELECT a FROM t FOR SHARE                              ~ FOR SHARE ~ 17
            POSTGRESQL ~ SELECT a FROM t FOR NO KEY UPDATE                      ~ FOR NO KEY UPDATE ~ 17
            POSTGRESQL ~ SELECT pg_catalog.set_config('a', 'b', false)          ~ SET_CONFIG ~ 19
            POSTGRESQL ~ SELECT "setval"('s', 1)                                ~ setval ~ 8
            POSTGRESQL ~ SELECT (42).pg_terminate_backend                       ~ PG_TERMINATE_BACKEND ~ 13
            POSTGRESQL ~ SELECT lo_unlink(1)                                    ~ LO_UNLINK ~ 8
            POSTGRESQL ~ SELECT dblink_exec('a', 'b')                           ~ DBLINK_EXEC ~ 8
            POSTGRESQL ~ SELECT query_to_xml('x', true, true, '')               ~ QUERY_TO_XML ~ 8
            POSTGRESQL ~ SELECT U&"\\006eextval"('s')                           ~ U& ~ 8
            POSTGRESQL ~ SELECT $1                                              ~ positional bind ~ 8
            POSTGRESQL ~ SELECT {fn user()}                                     ~ JDBC driver ~ 8
            """)
    void refusesNamingTheWordAndItsPlace(String name, String sql, String word, int column) {
        Dialect dialect = name.equals(SNOWFLAKE.name()) ? SNOWFLAKE : POSTGRESQL;
        assertThatThrownBy(() -> GuardedSql.of(sql, dialect))
                .isInstanceOfSatisfying(
                        TieoutException.class, e -> assertThat(e.code()).isEqualTo(Code.INVALID_SQL))
                .hasMessageContaining(word)
                .hasMessageEndingWith("(line 1, column " + column + ")");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 'DELETE', \"Update\", CREATED_AT, TRUNCATE(x, 2), INSERT(s, 1, 0, 'a') FROM t",
                "SELECT t.delete, v:update, v:a.drop, merge, call, (truncate), nextval FROM t",
                "SELECT (INSERT(s, 1, 0, 'a')) AS update FROM t",
                "WITH merge AS (SELECT 1), call AS (SELECT 2) SELECT TRUNCATE(1.5) FROM merge, call",
                "SELECT $$; DROP TABLE t$$, 'it\\'s; DELETE' // ; DELETE FROM t",
                "(SELECT 1) UNION ALL (SELECT 2)",
                "\uFEFFSELECT\u00A01 -- done\r\n",
            })
    void admitsTheSameWordsAsTextAndNames(String sql) {
        assertThat(GuardedSql.of(sql, SNOWFLAKE).binds()).isEmpty();
    }

    @Test
    void refusesACommentWhoseEndIsUnclear() {
        assertThatThrownBy(() -> GuardedSql.of("SELECT 1 -- a\r'\n; DELETE FROM t -- '", SNOWFLAKE))
                .hasMessageContaining("carriage return");
    }

    @Test
    void refusesAnEscapeStringThatContinues() {
        assertThatThrownBy(() -> GuardedSql.of("SELECT E'a'\n'\\' '; DELETE FROM t -- '", POSTGRESQL))
                .hasMessageContaining("cannot be continued");
    }

    @Test
    void refusesABoundNameThatCallsASystemFunction() {
        assertThatThrownBy(() -> GuardedSql.of("SELECT IDENTIFIER(:f)(1)", SNOWFLAKE, Map.of("f", "system$wait")))
                .hasMessageContaining("The name bound to :f is not allowed");
    }

    @Test
    void replacesOnlyTheBinds() {
        GuardedSql sql = GuardedSql.of(
                "-- :a\nSELECT v:b, x::INT, ':c', \":d\", {'k':e} FROM t WHERE y BETWEEN:n AND :n+:s; -- end",
                SNOWFLAKE,
                Map.of("n", 7, "s", "secret"));
        assertThat(sql.jdbcText())
                .isEqualTo("-- :a\nSELECT v:b, x::INT, ':c', \":d\", {'k':e} FROM t WHERE y BETWEEN? AND ?+?");
        assertThat(sql.binds()).containsExactly(new BigDecimal(7), new BigDecimal(7), "secret");
        assertThat(sql.toString()).doesNotContain("secret");
    }

    /** Found by fuzzing: once the first is a question mark, the second looks like a parameter. */
    @Test
    void aColonRightAfterAParameterIsAPath() {
        for (Dialect dialect : List.of(SNOWFLAKE, POSTGRESQL)) {
            GuardedSql sql = GuardedSql.of("SELECT :a:é", dialect, Map.of("a", 1));
            assertThat(sql.jdbcText()).isEqualTo("SELECT ?:é");
            assertThat(SqlPart.subquery(sql).guard(dialect).binds()).containsExactly(BigDecimal.ONE);
        }
    }

    @Test
    void keepsPostgresJsonOperators() {
        GuardedSql sql = GuardedSql.of(
                "SELECT j ->> 'a?', a[1:n], t.lo_price FROM t WHERE j ?| :k AND j ? 'b'", POSTGRESQL, Map.of("k", "x"));
        assertThat(sql.jdbcText()).isEqualTo("SELECT j ->> 'a?', a[1:n], t.lo_price FROM t WHERE j ??| ? AND j ?? 'b'");
    }

    @Test
    void refusesWhatIsPastTheLimits() {
        assertThat(GuardedSql.of("SELECT " + "(".repeat(100) + 1 + ")".repeat(100), SNOWFLAKE)
                        .text())
                .hasSize(208);
        for (String sql : List.of(
                "SELECT " + "(".repeat(101) + 1 + ")".repeat(101),
                "SELECT " + "CASE WHEN a THEN ".repeat(101),
                "SELECT '" + "x".repeat(1 << 20) + "'",
                "SELECT '" + "€".repeat(400_000) + "'")) {
            assertThatThrownBy(() -> GuardedSql.of(sql, SNOWFLAKE))
                    .isInstanceOfSatisfying(
                            TieoutException.class, e -> assertThat(e.code()).isEqualTo(Code.LIMIT_EXCEEDED));
            assertThat(QuerySpec.parse(sql).diagnostics())
                    .extracting(Diagnostic::code)
                    .containsExactly(Diagnostic.Code.LIMIT_EXCEEDED);
        }
    }
}
