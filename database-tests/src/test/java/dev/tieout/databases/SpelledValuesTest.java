package dev.tieout.databases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.check.Check;
import dev.tieout.check.CheckResult;
import dev.tieout.check.DataDiffCheck;
import dev.tieout.check.Outcome;
import dev.tieout.check.RowCheck;
import dev.tieout.check.Selection;
import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.query.QuerySpec;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.WarehouseReconciliation;
import dev.tieout.source.Source;
import dev.tieout.table.TieoutException.Code;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Values that arrive as TEXT must not equal a number, or each other, just because they are spelled alike. */
class SpelledValuesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            TO_BINARY('12', 'HEX')       | 12                 | (BINARY) | (NUMBER)
            TO_BINARY('12', 'HEX')       | 12::FLOAT          | (BINARY) | (FLOAT)
            TO_BINARY('12', 'HEX')       | PARSE_JSON('12')   | (BINARY) | (VARIANT)
            TO_BINARY('20260101', 'HEX') | '2026-01-01'::DATE | (BINARY) | (DATE)
            '12:00:00'::TIME             | 120000             | (TIME)   | (NUMBER)
            """)
    void theEmbeddedEngineRefuses(String one, String other, String type, String otherType) {
        try (EmbeddedSource source = Engine.noTables();
                EmbeddedSource second = Engine.noTables()) {
            for (Source source2 : List.of(source, second)) {
                isRefused(source, one, source2, other, type, otherType);
                isRefused(source, other, source2, one, otherType, type);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            decode('12', 'hex') | 12                  | (BYTEA) | (NUMBER)
            decode('12', 'hex') | '12'::jsonb         | (BYTEA) | (JSONB)
            B'101'              | 101                 | (BIT)   | (NUMBER)
            B'10'               | decode('10', 'hex') | (BIT)   | (BYTEA)
            '12:00'::time       | 120000              | (TIME)  | (NUMBER)
            md5('')::uuid       | 1                   | (UUID)  | (NUMBER)
            """)
    void postgresRefuses(String one, String other, String type, String otherType) {
        try (Engine first = Engine.jdbc(Server.POSTGRES.url());
                Engine second = Engine.jdbc(Server.POSTGRES.url())) {
            for (Source source2 : List.of(first.source(), second.source())) {
                isRefused(first.source(), one, source2, other, type, otherType);
                isRefused(first.source(), other, source2, one, otherType, type);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            TO_BINARY('12', 'HEX') | TO_BINARY('12', 'HEX')
            TO_BINARY('0a', 'HEX') | '0A'
            PARSE_JSON('12')       | 12
            """)
    void equalValuesStillCompare(String one, String other) {
        try (EmbeddedSource source = Engine.noTables()) {
            Reconciliation.run(crossCheck(one, other), source).requireReconciled();
            DataDiffCheck.between(row(one), row(other)).run(source).requirePassed();
        }
    }

    private static void isRefused(
            Source source1, String one, Source source2, String other, String type, String otherType) {
        QuerySpec query = crossCheck(one, other);
        String message = "Cannot compare source1 \"V\" " + type + " with source2 \"V\" " + otherType;
        Engine.fails(() -> Reconciliation.run(query, source1, source2), Code.TYPE_MISMATCH, message);
        Engine.fails(() -> WarehouseReconciliation.run(query, source1, source2), Code.TYPE_MISMATCH, message);

        List<Check> checks = new ArrayList<>();
        for (DataDiffCheck.Method method : DataDiffCheck.Method.values()) {
            checks.add(DataDiffCheck.between(row(one), row(other)).by(method));
        }
        checks.add(RowCheck.of(row(one)).references(List.of("\"V\""), row(other), List.of("\"V\"")));
        for (Check check : checks) {
            CheckResult result = check.run(source1, source2);
            assertThat(result.outcome()).isEqualTo(Outcome.ERRORED);
            assertThat(result.toString()).contains("Cannot compare", type + " with ", otherType + ". Convert");
        }
    }

    private static QuerySpec crossCheck(String one, String other) {
        return QuerySpec.parse(select(one) + "; " + select(other) + "; #[MATCH] V = V");
    }

    private static Selection row(String value) {
        return Selection.ofQuery(select(value));
    }

    private static String select(String value) {
        return "SELECT " + value + " AS \"V\"";
    }
}
