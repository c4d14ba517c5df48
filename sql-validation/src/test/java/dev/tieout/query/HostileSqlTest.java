package dev.tieout.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.query.internal.ConditionColumns;
import dev.tieout.source.Dialect;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class HostileSqlTest {
    private static final String SAMPLE = """
            WITH w ( a ) AS ( SELECT DISTINCT TOP 3 * EXCLUDE b , t . * FROM VALUES ( 1 ) , ( 2 ) JOIN u ON a LIKE ANY ( '%x' ) )
            SELECT CAST ( a AS NUMBER ( 9 , 2 ) ) AS "A" , v : p :: DATE , CASE WHEN :p THEN $$ x $$ END , INTERVAL '1' DAY FROM w
            GROUP BY 1 HAVING LAST_DAY ( d , month ) IN ( SELECT 1 ) ORDER BY 1 FETCH FIRST 2 ROWS ONLY ; /* c */ -- d
            SELECT {{ v }} , [ 1 ] AS b UNION SELECT E'\\'' ; #[MATCH] "A" = b WITHIN 1 TO 2 DAYS , a = b IGNORING ( CASE ) ;""";

    /** A place to put any text, and the rule by which its own dialect makes that text harmless there. */
    private record Hiding(Dialect dialect, String open, String close, List<String> replacements) {
        String around(String content) {
            String safe = content;
            for (int i = 0; i < replacements.size(); i += 2) {
                safe = safe.replace(replacements.get(i), replacements.get(i + 1));
            }
            return open + safe + close;
        }
    }

    @Property(seed = "31", tries = 1500)
    void diagnosticsNeverThrowAndPointIntoTheText(@ForAll("damaged") String sql, @ForAll("dialects") Dialect dialect) {
        QuerySpec query = QuerySpec.parse(sql);
        assertThat(query.parameters()).doesNotContainNull();
        String[] lines = sql.split("\n", -1);
        for (List<Diagnostic> found : List.of(
                query.diagnostics(dialect, dialect), SqlCondition.parse(sql).diagnostics())) {
            assertThat(found)
                    .allSatisfy(one -> assertThat(one.column()).isBetween(1, lines[one.line() - 1].length() + 1));
        }
        assertThat(new ConditionColumns(sql).columns()).doesNotContainNull();
    }

    @Provide
    Arbitrary<String> damaged() {
        List<String> words = List.of(SAMPLE.split(" ", -1));
        Arbitrary<Integer> offset = Arbitraries.integers().between(0, SAMPLE.length());
        return Arbitraries.oneOf(
                Combinators.combine(offset, offset).as((a, b) -> SAMPLE.substring(0, a) + SAMPLE.substring(b)),
                offset.map(end -> SAMPLE.substring(0, end)),
                Arbitraries.shuffle(words).map(shuffled -> String.join(" ", shuffled)),
                Arbitraries.of(words).list().ofMaxSize(12).map(some -> "SELECT " + String.join(" ", some)));
    }

    @Property(seed = "32", tries = 3000)
    void aWriteIsRefusedExactlyWhenItIsOutsideEveryHidingPlace(
            @ForAll("hidings") Hiding hiding, @ForAll("noise") String noise, @ForAll("writes") String write) {
        assertThat(refusals("SELECT " + hiding.around(noise + write + noise) + " , 1", hiding.dialect))
                .isZero();
        String exposed = "SELECT " + hiding.around(noise) + " , 1 " + write + " -- " + hiding.close;
        assertThat(refusals(exposed, hiding.dialect)).isPositive();
    }

    private static long refusals(String sql, Dialect dialect) {
        return QuerySpec.parse(sql).diagnostics(dialect, dialect).stream()
                .filter(found -> found.code() == Diagnostic.Code.REFUSED)
                .count();
    }

    @Provide
    Arbitrary<Hiding> hidings() {
        return Arbitraries.of(
                new Hiding(Dialect.SNOWFLAKE, "'", "'", List.of("\\", "\\\\", "'", "''")),
                new Hiding(Dialect.SNOWFLAKE, "'", "'", List.of("\\", "\\\\", "'", "\\'")),
                new Hiding(Dialect.SNOWFLAKE, "\"", "\"", List.of("\"", "\"\"")),
                new Hiding(Dialect.SNOWFLAKE, "$$", "$$", List.of("$", "$ ")),
                new Hiding(Dialect.SNOWFLAKE, "0 /* ", " */", List.of("*/", "* /")),
                new Hiding(Dialect.SNOWFLAKE, "0 --", "\n", List.of("\n", " ")),
                new Hiding(Dialect.SNOWFLAKE, "0 //", "\r\n", List.of("\n", " ")),
                new Hiding(Dialect.POSTGRESQL, "'", "'", List.of("'", "''")),
                new Hiding(Dialect.POSTGRESQL, "E'", "'", List.of("\\", "\\\\", "'", "\\'")),
                new Hiding(Dialect.POSTGRESQL, "\"", "\"", List.of("\"", "\"\"")),
                new Hiding(Dialect.POSTGRESQL, "$tag$", "$tag$", List.of()),
                new Hiding(Dialect.POSTGRESQL, "0 /* /* */ ", " */", List.of("*", " * ")),
                new Hiding(Dialect.POSTGRESQL, "0 --", "\r", List.of("\n", " ")));
    }

    @Provide
    Arbitrary<String> noise() {
        return Arbitraries.of(
                        "'",
                        "\"",
                        "\\",
                        "$$",
                        "$a$",
                        "/*",
                        "*/",
                        "--",
                        "//",
                        "\n",
                        ";",
                        "E",
                        " ",
                        "(",
                        ":p",
                        "#[MATCH]")
                .list()
                .ofMaxSize(6)
                .map(pieces -> String.join("", pieces));
    }

    @Provide
    Arbitrary<String> writes() {
        return Arbitraries.of(
                "; DELETE FROM t",
                ";drop table t",
                "->> DELETE FROM t",
                "INTO t",
                "FROM t FOR UPDATE",
                ", s.nextval",
                "; CALL p()",
                "FROM (WITH a AS (SELECT 1) INSERT INTO t SELECT 1)");
    }

    @Provide
    Arbitrary<Dialect> dialects() {
        return Arbitraries.of(Dialect.SNOWFLAKE, Dialect.POSTGRESQL);
    }
}
