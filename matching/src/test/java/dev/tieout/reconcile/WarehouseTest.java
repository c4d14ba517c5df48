package dev.tieout.reconcile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.jdbc.JdbcSource;
import dev.tieout.match.Reason;
import dev.tieout.query.QuerySpec;
import dev.tieout.source.Source;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.testing.CountingQuery;
import dev.tieout.testing.NeedsPostgres;
import dev.tieout.testing.Services;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AfterContainer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** The in-warehouse run against its oracle, the in-memory run. */
class WarehouseTest {
    private static final EmbeddedSource EMBEDDED = EmbeddedSource.builder().build();
    private static Connection postgres;

    /** A condition's two types, its tolerances, and values that tempt a database to find the wrong ones equal. */
    private record Kind(String type1, String values1, String type2, String values2, String tolerances) {
        Kind(String type, String values, String tolerances) {
            this(type, values, type, values, tolerances);
        }

        Kind swapped() {
            return new Kind(type2, values2, type1, values1, tolerances);
        }
    }

    private static final String AMOUNTS = "||WITHIN 1|WITHIN 0.5 ABSOLUTE";
    private static final String DAYS = "||WITHIN 1 DAYS|WITHIN 1 TO 2 DAYS|WITHIN 0 TO 1 DAYS";
    private static final String FLOAT = "DOUBLE PRECISION";

    private static final List<Kind> KINDS = List.of(
            new Kind("VARCHAR", "a|A|a ||é|😀|\uFFFD", "||IGNORING (CASE, SPACES)"),
            new Kind("DECIMAL(18, 2)", "100|100.5|101|0|-100", AMOUNTS),
            new Kind("DECIMAL(38, 0)", "1|2|" + "9".repeat(38), "DECIMAL(38, 10)", "1|1.5|2", AMOUNTS),
            new Kind(
                    "BIGINT",
                    "1|-2|0|9007199254740993",
                    "VARCHAR",
                    "1|01|1.0|-2|0|-0|9007199254740993|9007199254740992",
                    "||IGNORING (LEADING_ZEROS)"),
            new Kind("DECIMAL(18, 2)", "1|1|2|2|2|1.5", "VARCHAR", "1|2|1.00|1.5", "|||WITHIN 1"),
            new Kind(FLOAT, "0.1|0.30000000000000004|0.3|-0.0|0|NaN|inf", AMOUNTS),
            new Kind(
                    "DECIMAL(38, 18)",
                    "0.1|0.100000000000000001|0.3|9007199254740993|0.000000001",
                    FLOAT,
                    "0.1|0.3|0.30000000000000004|9007199254740992|1e-9|1e300|NaN",
                    AMOUNTS),
            new Kind("DATE", "2026-03-07|2026-03-08|2026-03-09", DAYS),
            new Kind(
                    "DATE",
                    "2026-03-07|2026-03-08",
                    "TIMESTAMP",
                    "2026-03-07 00:00:00|2026-03-08 00:00:00|2026-03-08 02:30:00",
                    DAYS),
            new Kind("TIMESTAMPTZ", "2026-03-08T00:00:00Z|2026-03-08T02:00:00+02:00|2026-03-09T00:00:00.000001Z", DAYS),
            new Kind("BOOLEAN", "true|false", ""),
            new Kind("DATE", "2026-03-07", "VARCHAR", "2026-03-07", ""));

    @AfterContainer
    static void close() throws SQLException {
        EMBEDDED.close();
        if (postgres != null) {
            postgres.close();
        }
    }

    private static Source postgres() throws SQLException {
        if (postgres == null) {
            postgres = DriverManager.getConnection(Services.postgresUrl());
        }
        return JdbcSource.of(postgres);
    }

    private static void fails(ThrowingCallable action, Code code, String message) {
        assertThatThrownBy(action).hasMessageContaining(message).hasFieldOrPropertyWithValue("code", code);
    }

    @Provide
    Arbitrary<String> crossChecks() {
        return Arbitraries.randomValue(WarehouseTest::crossCheck);
    }

    @Property(seed = "6", shrinking = ShrinkingMode.OFF)
    void equalsTheInMemoryRunOnTheEmbeddedEngine(@ForAll("crossChecks") String sql) {
        agrees(sql, EMBEDDED);
    }

    @Property(seed = "7", tries = 200, shrinking = ShrinkingMode.OFF)
    @AddLifecycleHook(NeedsPostgres.class)
    void equalsTheInMemoryRunOnPostgres(@ForAll("crossChecks") String sql) throws SQLException {
        agrees(sql, postgres());
    }

    @Example
    void theEmbeddedEngineSettlesEveryPairOfTypesAndHeavyDuplicates() {
        settlesEveryPairOfTypesThatCompares(EMBEDDED);
        keepsHeavyDuplicates(EMBEDDED, CountingQuery::onSnowflake);
    }

    @Example
    void postgresSettlesEveryPairOfTypesAndHeavyDuplicates() throws SQLException {
        settlesEveryPairOfTypesThatCompares(postgres());
        keepsHeavyDuplicates(postgres(), CountingQuery::onPostgres);
    }

    private static void settlesEveryPairOfTypesThatCompares(Source source) {
        for (Kind kind : KINDS.subList(0, KINDS.size() - 1)) {
            String sql = pairOf(
                    kind.type1,
                    kind.values1.split("\\|", -1)[0],
                    kind.type2,
                    kind.values2.split("\\|", -1)[0]);
            assertThat(agrees(sql, source).requireReconciled().countedPairs())
                    .as(sql)
                    .isOne();
        }
    }

    @Example
    void postgresOwnIdeasOfEqualitySettleNothing() throws SQLException {
        try (Connection host = DriverManager.getConnection(Services.postgresUrl());
                Statement statement = host.createStatement()) {
            // Nothing is committed, so nothing has to be dropped.
            host.setAutoCommit(false);
            statement.execute("CREATE SCHEMA tieout_equality; SET search_path = tieout_equality, public;"
                    + " CREATE EXTENSION IF NOT EXISTS citext;"
                    + " CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false);"
                    + " CREATE DOMAIN loose_text AS text COLLATE loose; CREATE TYPE mood AS ENUM ('a')");
            Source source = JdbcSource.of(host);
            for (String line : """
                    char(3)|a|text|a|0
                    char(3)|a|char(2)|a|0
                    char(2)|a|text|a |1
                    citext|a|citext|A|0
                    loose_text|e|loose_text|É|0
                    loose_text|e|citext|e|1
                    real|0.1|float8|0.1|1
                    real|0.1|float8|0.10000000149011612|0
                    real|0.1|numeric|0.1|1
                    interval|1 day|interval|24 hours|0
                    json|{}|jsonb|{}|1
                    mood|a|text|a|1
                    numeric|7.00|text|7|1
                    """.lines().toList()) {
                String[] cells = line.split("\\|", -1);
                assertThat(agrees(pairOf(cells[0], cells[1], cells[2], cells[3]), source)
                                .countedPairs())
                        .as(line)
                        .isEqualTo(Long.parseLong(cells[4]));
            }
            for (String type : List.of("numeric", "date")) {
                assertThat(agrees(pairOf(type, "infinity", type, "infinity"), source))
                        .as("refused by both")
                        .isNull();
            }
        }
    }

    private static void keepsHeavyDuplicates(Source source, IntFunction<String> series) {
        for (String other : List.of("'same'", "CAST(N AS VARCHAR)")) {
            String rows = "SELECT 'fee' AS \"A\", " + other + " AS \"Note\" FROM ";
            WarehouseReconciliation result = agrees(
                    rows + series.apply(50_003) + " s; " + rows + series.apply(50_000) + " s; #[MATCH] \"A\" = \"A\";",
                    source);
            assertThat(result.remainder().overview().total()).isEqualTo(23);
            assertThat(result.remainder().explanations())
                    .hasSize(3)
                    .allMatch(why -> why.reason() == Reason.SURPLUS_DUPLICATE);
            fails(
                    result::requireReconciled,
                    Code.REQUIREMENT_FAILED,
                    "The database settled 49,990 exact pairs. Their rows were only counted");
        }
    }

    @Example
    void aLateFractionRulesOutAComparisonWithText() {
        String numbers = CountingQuery.onSnowflake(3000);
        assertThat(agrees(
                        "SELECT CASE WHEN N = 3000 THEN 0.5 ELSE N END AS \"A\" FROM " + numbers
                                + " s; SELECT CAST(N AS VARCHAR) AS \"A\" FROM " + numbers
                                + " s WHERE N < 3000; #[MATCH] \"A\" = \"A\";",
                        EMBEDDED))
                .isNull();
    }

    @Example
    void typesAreRefusedBeforeTheRowsAreRead() throws SQLException {
        Source source = postgres();
        String endless = " FROM " + CountingQuery.onPostgres(100_000_000_000L) + " s;";
        QuerySpec query = QuerySpec.parse(
                "SELECT 'x' AS \"A\"" + endless + "SELECT CURRENT_DATE AS \"A\"" + endless + "#[MATCH] \"A\" = \"A\";");
        fails(
                () -> WarehouseReconciliation.run(query, source),
                Code.TYPE_MISMATCH,
                "The text 'x' in row 1 is not a DATE");
    }

    /** Returns the warehouse's result, or null if both runs refuse alike. */
    private static WarehouseReconciliation agrees(String sql, Source source) {
        QuerySpec query = QuerySpec.parse(sql);
        Reconciliation expected;
        try {
            expected = Reconciliation.run(query, source);
        } catch (TieoutException refusal) {
            assertThat(refusal.code()).as(refusal.getMessage()).isEqualTo(Code.TYPE_MISMATCH);
            String withoutExample = refusal.getMessage().replaceFirst("( The text|Column \"A\").*", "");
            fails(() -> WarehouseReconciliation.run(query, source), refusal.code(), withoutExample);
            return null;
        }
        WarehouseReconciliation found = WarehouseReconciliation.run(query, source);
        assertThat(found.overview()).isEqualTo(expected.overview());
        assertThat(openCells(found.remainder())).containsExactlyInAnyOrderElementsOf(openCells(expected));
        return found;
    }

    private static List<List<Object>> openCells(Reconciliation result) {
        Table open = result.rows(Status.OPEN);
        return IntStream.range(0, open.rowCount())
                .mapToObj(row -> open.columnNames().stream()
                        .skip(1)
                        .map(name -> open.value(row, name))
                        .filter(Objects::nonNull)
                        .map(cell -> cell instanceof BigDecimal number ? number.stripTrailingZeros() : cell)
                        .toList())
                .toList();
    }

    private static String pairOf(String type1, String value1, String type2, String value2) {
        return "SELECT CAST('" + value1 + "' AS " + type1 + ") AS \"A\"; SELECT CAST('" + value2 + "' AS " + type2
                + ") AS \"A\"; #[MATCH] \"A\" = \"A\";";
    }

    /** The first column is no condition's, so it decides which copies of a key stay Open. */
    private static String crossCheck(Random random) {
        List<Kind> kinds = new ArrayList<>();
        for (int i = 2 + random.nextInt(2); i > 0; i--) {
            Kind kind = KINDS.get(random.nextInt(KINDS.size()));
            kinds.add(random.nextBoolean() ? kind : kind.swapped());
        }
        String conditions = IntStream.range(1, kinds.size())
                .mapToObj(i -> "\"Left" + i + "\" = \"Right" + i + "\" " + pick(kinds.get(i).tolerances, random))
                .collect(Collectors.joining(", "));
        int most = List.of(1, 8, 8, 30, 120).get(random.nextInt(5));
        return rows("Left", kinds, most, random)
                + rows("Right", kinds.stream().map(Kind::swapped).toList(), most, random) + "#[MATCH] " + conditions
                + ";";
    }

    private static String rows(String name, List<Kind> kinds, int most, Random random) {
        int count = most / 2 + random.nextInt(most / 2 + 2);
        StringJoiner rows = new StringJoiner(", ");
        for (int row = 0; row <= count; row++) {
            StringJoiner cells = new StringJoiner(", ", "(", ")").add("" + row);
            kinds.forEach(kind -> cells.add(random.nextInt(12) == 0 ? "NULL" : "'" + pick(kind.values1, random) + "'"));
            rows.add(cells.toString());
        }
        String columns = IntStream.range(0, kinds.size())
                .mapToObj(i -> "CAST(column" + (i + 2) + " AS " + kinds.get(i).type1 + ") AS \"" + name + i + "\"")
                .collect(Collectors.joining(", "));
        return "SELECT " + columns + " FROM (VALUES " + rows + ") v WHERE column1 > 0;\n";
    }

    private static String pick(String choices, Random random) {
        String[] all = choices.split("\\|", -1);
        return all[random.nextInt(all.length)];
    }
}
