package dev.tieout.reconcile;

import static dev.tieout.reconcile.Results.matchOfRows;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.filter.Field;
import dev.tieout.match.Ignore;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Reason;
import dev.tieout.match.Tolerance;
import dev.tieout.query.MatchConditions;
import dev.tieout.table.Table;
import dev.tieout.testing.Tables;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Small inputs of the kinds that reconciliation tools are known to get wrong. */
class MatchingCasesTest {
    private static final String KEYED = "K, A:NUMBER";

    @Test
    void nullInACompositeKeyEqualsNothingUnlessAsked() {
        Table left = Tables.of("A:NUMBER, K", "7,", "7,", "8,");
        Table right = Tables.of("A:NUMBER, K", "7,", "8,");
        assertThat(Reconciliation.of(left, right, MatchSpec.on("A").and("K")).explanations())
                .hasSize(5)
                .allMatch(why -> why.text().equals("Null key: K is NULL"));
        assertThat(matches(left, right, MatchSpec.on("A").and("K").nullsMatch()))
                .containsExactly(matchOfRows(1, 4), matchOfRows(3, 5));
    }

    @Test
    void duplicatesAreNotCrossJoinedOrDropped() {
        Table both = Tables.of(KEYED, "k, 10", "k, 20");
        assertThat(matches(both, both, MatchSpec.on("K").and("A")))
                .containsExactly(matchOfRows(1, 3), matchOfRows(2, 4));
        assertThat(matches(Tables.of("K", "k", "k", "k"), Tables.of("K", "k", "k"), MatchSpec.on("K")))
                .containsExactly(matchOfRows(1, 4), matchOfRows(2, 5));
    }

    @Test
    void theCloserDuplicateIsTaken() {
        assertThat(matches(
                        Tables.of(KEYED, "k, 8", "k, 9"),
                        Tables.of(KEYED, "k, 9"),
                        MatchSpec.on("K").and("A", Tolerance.within(20))))
                .containsExactly(matchOfRows(2, 3));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "TEXT | 9007199254740993 | TEXT | 9007199254740992 | | false",
                "NUMBER | 9007199254740993 | NUMBER | 9007199254740992 | | false",
                "NUMBER | 100.01 | NUMBER | 100.00 | WITHIN 0.01 ABSOLUTE | true",
                "NUMBER | 100.011 | NUMBER | 100.00 | WITHIN 0.01 ABSOLUTE | false",
                "NUMBER | 101 | NUMBER | 100 | WITHIN 1 | true",
                "NUMBER | 100 | NUMBER | 99 | WITHIN 1 | false",
                "NUMBER | -1 | NUMBER | 0 | WITHIN 1 | true",
                "NUMBER | -1 | NUMBER | 0 | WITHIN 1 PERCENT | false",
                "NUMBER | 9223372036854775807 | NUMBER | -9223372036854775808 | WITHIN 1 ABSOLUTE | false",
                "NUMBER | .25 | NUMBER | 0.250 | | true",
                "TEXT | INV1_ | TEXT | INV1 | | false",
                "TEXT | INV1_ | TEXT | INV1 | IGNORING (SPACES) | true",
                "TEXT | inv-007 | TEXT | INV_7 | IGNORING (CASE, SPACES, PUNCTUATION, LEADING_ZEROS) | true",
                "TEXT | Çé–1 | TEXT | çÉ1 | IGNORING (CASE, PUNCTUATION) | true",
                "TEXT | 1.05 | TEXT | 1.5 | IGNORING (LEADING_ZEROS) | false",
                "TEXT | 100 | TEXT | 1 | IGNORING (LEADING_ZEROS) | false",
                "TEXT | 000 | TEXT | 0 | IGNORING (LEADING_ZEROS) | true",
                "NUMBER | -5 | NUMBER | 5 | IGNORING (PUNCTUATION) | false",
                "NUMBER | 1001.00 | TEXT | 1001 | | true",
                "NUMBER | 1001 | TEXT | 01001 | | false",
                "TEXT | 01001 | NUMBER | 1001 | IGNORING (LEADING_ZEROS) | true",
                "FLOAT | 0.1 | NUMBER | 0.10 | | true",
                "FLOAT | 0.30000000000000004 | NUMBER | 0.3 | | false",
                "FLOAT | -0.0 | FLOAT | 0 | | true",
                "FLOAT | NaN | FLOAT | NaN | | false",
                "FLOAT | Infinity | NUMBER | 0 | WITHIN 5 | false",
                "DATE | 2026-05-01 | TIMESTAMP_NTZ | 2026-05-01T00:00 | | true",
                "DATE | 2026-05-01 | TIMESTAMP_NTZ | 2026-05-01T00:00:01 | | false",
                "TIMESTAMP_NTZ | 2026-05-01T00:00 | TIMESTAMP_NTZ | 2026-05-02T23:59 | WITHIN 1 | true",
                "TIMESTAMP_NTZ | 2026-05-01T23:59 | DATE | 2026-05-02 | WITHIN 0 | false",
                "DATE | 2026-05-01 | DATE | 2026-05-01 | WITHIN 1 TO 3 DAYS | false",
                "TEXT | | DATE | 2026-05-01 | WITHIN 3 DAYS | false"
            })
    void twoCells(String leftType, String left, String rightType, String right, String tolerance, boolean match) {
        MatchSpec spec = MatchConditions.parse("V = V " + requireNonNullElse(tolerance, ""));
        assertThat(matches(
                        Tables.of("V:" + leftType, requireNonNullElse(left, "")),
                        Tables.of("V:" + rightType, right),
                        spec))
                .hasSize(match ? 1 : 0);
    }

    @Test
    void notANumberNeverEqualsNullOrZero() {
        Table floats = Tables.of("V:FLOAT", "NaN", "", "0");
        assertThat(matches(floats, floats, MatchSpec.on("V").nullsMatch()))
                .containsExactly(matchOfRows(2, 5), matchOfRows(3, 6));
    }

    @Test
    void rowsKeepTheirSpellingAndIdenticalSpellingsGoFirst() {
        Reconciliation result = Reconciliation.of(
                Tables.of("K", "INV1_", "inv1"),
                Tables.of("K", "inv1", "INV1"),
                MatchSpec.on("K", Tolerance.ignoring(Ignore.SPACES, Ignore.CASE)));
        assertThat(Results.matches(result)).containsExactly(matchOfRows(1, 4), matchOfRows(2, 3));
        assertThat(Tables.column(result.rows(), "K")).containsExactly("INV1 ", "inv1", "inv1", "INV1");
    }

    @Test
    void emptySidesAreOrdinaryButProveNothing() {
        Table none = Tables.of("A:NUMBER");
        Overview oneEmpty = Reconciliation.of(
                        Tables.of("A:NUMBER", "1", "2"), none, MatchSpec.on("A", Tolerance.within(1)))
                .overview();
        assertThat(oneEmpty.unreconciled()).isEqualTo(2);
        assertThat(oneEmpty.toString()).endsWith("\nsource2 is empty.");
        Reconciliation empty = Reconciliation.of(none, none, MatchSpec.on("A"));
        assertThat(empty.overview().total()).isZero();
        assertThat(empty.rows().rowCount()).isZero();
        assertThat(empty.totals("A").difference()).isZero();
        assertThatThrownBy(empty::requireReconciled)
                .hasMessage("Not reconciled: both sources are empty, which proves nothing.");
    }

    @Test
    void keyColumnsDoNotRunTogether() {
        assertThat(matches(
                        Tables.of("A, B", "4, 56"),
                        Tables.of("A, B", "45, 6"),
                        MatchSpec.on("A").and("B")))
                .isEmpty();
    }

    @Test
    void aWeeklyDebitDoesNotTakeLastWeeks() {
        String header = "A:NUMBER, D:DATE";
        assertThat(matches(
                        Tables.of(header, "40, 2026-05-01", "40, 2026-05-08"),
                        Tables.of(header, "40, 2026-05-08"),
                        MatchSpec.on("A").and("D", Tolerance.days(7))))
                .containsExactly(matchOfRows(2, 3));
    }

    @Test
    void aStrongPassRunsBeforeAWeakOne() {
        String header = "Ref, A:NUMBER, D:DATE";
        Reconciliation result = Reconciliation.of(
                Tables.of(header, "X1, 90, 2026-01-01", "X2, 90, 2026-01-20", ", 5, 2026-01-02"),
                Tables.of(header, "X1, 90, 2026-01-20", "X2, 90, 2026-01-01", ", 5, 2026-01-02"),
                MatchSpec.on("Ref").named("Reference").then(MatchSpec.on("A").and("D")));
        assertThat(Results.matches(result)).containsExactly(matchOfRows(1, 4), matchOfRows(2, 5), matchOfRows(3, 6));
        assertThat(Tables.column(result.rows(), "MATCHED_BY"))
                .containsExactly("Reference", "Reference", "Pass 2", "Reference", "Reference", "Pass 2");
    }

    @Test
    void creditNotesCountInSumsAndNullAmountsSpoilThem() {
        assertThat(matches(
                        Tables.of(KEYED, "k, 250", "k, -30", "n, 5", "n,"),
                        Tables.of(KEYED, "k, 220", "n, 5"),
                        MatchSpec.on("K").andSums("A")))
                .containsExactly(matchOfRows(1, 2, 5));
    }

    @Test
    void aTimeInADaylightSavingGapStaysAsItIs() {
        TimeZone before = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        try {
            Reconciliation result = Reconciliation.of(
                    Tables.of("T:TIMESTAMP_NTZ", "2025-03-09T02:30"),
                    Tables.of("T:TIMESTAMP_NTZ", "2025-03-09T03:30"),
                    MatchSpec.on("T"));
            assertThat(Tables.column(result.rows(Status.OPEN), "T"))
                    .containsExactly("2025-03-09T02:30:00", "2025-03-09T03:30:00");
        } finally {
            TimeZone.setDefault(before);
        }
    }

    @Test
    void aCrowdedKeyEndsItsSubsetSearchAndIsNamed() {
        String[] crowd = Stream.concat(
                        IntStream.range(0, 10_000).mapToObj(i -> "big, " + (2 * i + 2)),
                        Stream.of("small, 60", "small, 40"))
                .toArray(String[]::new);
        Reconciliation result = Reconciliation.of(
                Tables.of(KEYED, "big, 30001", "small, 100"),
                Tables.of(KEYED, crowd),
                MatchSpec.on("K").andSubsets("A", 4).ignoringChance());
        assertThat(Results.matches(result)).containsExactly(matchOfRows(2, 10003, 10004));
        assertThat(result.exhaustedKeys()).containsExactly("K = big");
        assertThat(result.explain(1).reason()).isEqualTo(Reason.SEARCH_EXHAUSTED);
        assertThat(List.of(
                        result,
                        result.apply(List.of(Rule.named("Rest")
                                .when(Field.of("K").isEqualTo("big"))
                                .setTo(Status.RESOLVED)))))
                .allSatisfy(shown ->
                        assertThat(shown.toString()).contains("The subset search ran out of steps for: K = big"));
    }

    @Test
    void whatCannotBeComparedIsRefusedByName() {
        Table numbers = Tables.of("Ref, Amount:NUMBER", "a, 1.5");
        Table texts = Tables.of("Ref, Amount", "a, 1.5", "b, n/a");
        assertThatThrownBy(() -> matches(numbers, texts, MatchSpec.on("Ref").then(MatchSpec.on("Amount"))))
                .hasMessage(
                        "Cannot compare source1 \"Amount\" (NUMBER) with source2 \"Amount\" (TEXT). The text 'n/a' in row 2 is not a NUMBER.");
        assertThatThrownBy(() -> matches(numbers, texts, MatchSpec.on("Ref", "Amont")))
                .hasMessage("source2 has no column \"Amont\". It has Ref, Amount. Did you mean \"Amount\"?");
        assertThatThrownBy(() -> matches(numbers, numbers, MatchSpec.on("Amount", Tolerance.days(1))))
                .hasMessageContaining("needs dates or timestamps");
        assertThatThrownBy(() -> matches(texts, texts, MatchSpec.on("Amount", Tolerance.within(1))))
                .hasMessageContaining("The text 'n/a' in row 2 is not a NUMBER.");
        assertThatThrownBy(() -> matches(
                        Tables.of("T:DATE", "2026-01-01"),
                        Tables.of("T:TIMESTAMP_TZ", "2026-01-01T00:00:00Z"),
                        MatchSpec.on("T")))
                .hasMessage("Cannot compare source1 \"T\" (DATE) with source2 \"T\" (TIMESTAMP_TZ).");
    }

    private static List<List<Long>> matches(Table left, Table right, MatchSpec spec) {
        return Results.matches(Reconciliation.of(left, right, spec));
    }
}
