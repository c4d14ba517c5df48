package dev.tieout.source;

import static dev.tieout.source.Dialect.SNOWFLAKE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.dialect.SqlPart;
import dev.tieout.source.internal.Fragment;
import dev.tieout.table.TieoutException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompositionTest {
    @Test
    void keepsEveryPieceInItsPlaceAndEveryBindInOrder() {
        GuardedSql inner = GuardedSql.of("SELECT a FROM t WHERE b = :b; -- note", SNOWFLAKE, Map.of("b", 1));
        Fragment filter = Fragment.of("a = '{{ who }}' OR d > DATE '{{ day }}' -- rest", SNOWFLAKE);
        LocalDate day = LocalDate.of(2026, 1, 31);
        GuardedSql sql = SqlPart.of(
                        "WITH q AS {} SELECT {} FROM q, {} WHERE {} AND x={}",
                        SqlPart.subquery(inner),
                        SqlPart.quoted("a\"; --{}"),
                        SqlPart.name("db.\"my table\"", SNOWFLAKE),
                        filter.sql(Map.of("who", "'; DROP TABLE t", "day", day)),
                        SqlPart.value(null))
                .guard(SNOWFLAKE);
        assertThat(sql.jdbcText())
                .isEqualTo("WITH q AS (SELECT a FROM t WHERE b = ?) SELECT \"a\"\"; --{}\" FROM q, db.\"my table\""
                        + " WHERE (a = ? OR d > CAST(? AS DATE)) AND x= ?");
        assertThat(sql.binds()).containsExactly(BigDecimal.ONE, "'; DROP TABLE t", day, null);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1=1) OR (1=1", "(1", "1]", "(1]", "1; DROP TABLE t", "1 /* open", "'open", "a, b", "1 UNION SELECT 2",
                "SELECT 1", "x FROM t", "1 ORDER BY 1", "s.NEXTVAL", ":p", "?", "", "-- only", "a = 'INV-{{ n }}'"
            })
    void refusesWhatIsNotOneExpression(String fragment) {
        assertThatThrownBy(() -> Fragment.of(fragment, SNOWFLAKE))
                .isInstanceOf(TieoutException.class)
                .hasMessageContaining("line 1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a IS NOT DISTINCT FROM b",
                "EXTRACT(year FROM d) = 1",
                "x IN (SELECT y FROM t)",
                "limit > offset",
                "LISTAGG(a, ',') WITHIN GROUP (ORDER BY a)",
                "a::TIMESTAMP WITH TIME ZONE < b"
            })
    void admitsOneExpression(String fragment) {
        assertThat(Fragment.of(fragment, SNOWFLAKE).sql()).hasToString("(" + fragment + ")");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"t; DROP TABLE t", "t -- c", "t/**/.u", "a b", "(SELECT 1)", "'t'", "", "a.", "\"\"", "\"open"})
    void refusesWhatIsNotAName(String name) {
        assertThatThrownBy(() -> SqlPart.name(name, SNOWFLAKE)).hasMessageContaining("is not a name");
    }

    @Test
    void refusesASubqueryThatWouldCloseItsParentheses() {
        GuardedSql escaping = GuardedSql.of("SELECT 1) UNION (SELECT 2", SNOWFLAKE);
        assertThatThrownBy(() -> SqlPart.subquery(escaping)).hasMessageContaining("closes nothing");
    }

    @Test
    void showsValuesInPlaceAndNamesAMissingOne() {
        Fragment filter = Fragment.of("B = {{ batch }} AND R = '{{region}}'", SNOWFLAKE);
        assertThat(filter.variables()).containsExactly("batch", "region");
        assertThat(filter.show(Map.of("batch", 7, "region", "O'X"))).isEqualTo("B = 7 AND R = 'O''X'");
        assertThatThrownBy(() -> filter.sql(Map.of("batch", 7))).hasMessageContaining("{{ region }} has no value");
    }
}
