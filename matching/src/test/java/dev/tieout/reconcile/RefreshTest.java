package dev.tieout.reconcile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.filter.Criterion;
import dev.tieout.filter.Field;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Tolerance;
import dev.tieout.table.Table;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.testing.Tables;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RefreshTest {
    private static final String COLUMNS = "Ref, Amount:NUMBER";
    private static final MatchSpec SPEC = MatchSpec.on("Ref").and("Amount");
    private static final Criterion SAME_REF = Field.source1("Ref").isEqualTo(Field.source2("Ref"));
    private static final Rule LOOSE =
            Rule.named("Same reference").onlyOpen().when(SAME_REF).setTo(Status.MATCHED);

    private static Table rows(String... rows) {
        return Tables.of(COLUMNS, rows);
    }

    private static List<Long> partnersOf(Reconciliation result, long id) {
        return result.rowsOfMatch(result.row(id).matchId().orElse(0));
    }

    private static RefreshReport report(Reconciliation result) {
        return result.refreshReport().orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPairThatARulePutOnHoldStaysSo(boolean othersArrive) {
        Rule large = Rule.named("Large")
                .when(Field.of("Amount").isGreaterThan(10_000))
                .setTo(SubStatus.ON_HOLD);
        Table first = rows("A, 50000");
        Reconciliation held =
                Reconciliation.of(first, first, SPEC).apply(List.of(LOOSE)).apply(List.of(large));
        Table later = othersArrive ? rows("A, 50000", "B, 5", "C, 60000") : first;

        Reconciliation again = held.refresh(later, later);

        assertThat(Tables.column(again.rows(Status.OPEN), "SUB_STATUS"))
                .hasSize(othersArrive ? 4 : 2)
                .containsOnly("On hold");
        assertThat(again.verdict().isReconciled()).isFalse();
        assertThat(again.history().stream().skip(held.history().size()))
                .allSatisfy(entry -> assertThat(entry.rowIds()).doesNotContain(1L, 2L));
    }

    @Test
    void februarysRowsLeaveJanuarysMatchesAlone() {
        String columns = "Ref, Amount:NUMBER, Day:DATE";
        MatchSpec spec = MatchSpec.on("Ref")
                .and("Amount")
                .and("Day", Tolerance.days(5))
                .then(MatchSpec.on("Ref").andSums("Amount"));
        List<String> ledger = List.of("Fee, 9, 2026-01-28", "Rent, 1000, 2026-01-01");
        List<String> bank = List.of("Fee, 9, 2026-01-31", "Rent, 600, 2026-01-02", "Rent, 400, 2026-01-03");
        Reconciliation january = Reconciliation.of(
                Tables.of(columns, ledger.toArray(String[]::new)),
                Tables.of(columns, bank.toArray(String[]::new)),
                spec);

        Reconciliation february = january.refresh(
                Tables.of(
                        columns,
                        Lists.plus(List.of("Fee, 9, 2026-02-01", "Rent, 1000, 2026-02-01"), ledger)
                                .toArray(String[]::new)),
                january.source2());

        assertThat(LongStream.rangeClosed(1, 5).mapToObj(february::row))
                .isEqualTo(LongStream.rangeClosed(1, 5).mapToObj(january::row).toList());
        assertThat(february.explain(6).text()).isEqualTo("Counterpart is taken: row 3 fits, but is in match 1");

        Reconciliation afresh = february.rematch();
        assertThat(partnersOf(afresh, 3)).containsExactly(6L, 3L);
        assertThat(report(afresh).brokenMatches())
                .map(Object::toString)
                .containsExactly("Match Id 1 of rows 1, 3", "Match Id 2 of rows 2, 4, 5");
        assertThat(afresh.rematch().rows()).isEqualTo(afresh.rows());
    }

    @Test
    void aManuallyMatchedRowTakesNoNewPartner() {
        MatchSpec near = MatchSpec.on("Amount", Tolerance.amount(2));
        Reconciliation before =
                Reconciliation.of(rows("A, 100", "B, 101"), rows("C, 7"), near).matchManually(1, 3);

        Reconciliation after = before.refresh(before.source1(), rows("C, 7", "D, 100"));

        assertThat(partnersOf(after, 1)).containsExactly(1L, 3L);
        assertThat(partnersOf(after, 2)).containsExactly(2L, 4L);
    }

    @Test
    void aRowWhoseMatchWasUndoneTakesANewPartnerButNeverTheOldOne() {
        String columns = "Ref, Amount:NUMBER, Memo";
        Table ledger = Tables.of(columns, "A, 5, x");
        Reconciliation undone =
                Reconciliation.of(ledger, Tables.of(columns, "A, 5, a"), SPEC).undoMatch(1);

        Reconciliation paid = undone.refresh(ledger, Tables.of(columns, "A, 5, a", "A, 5, z"));
        assertThat(partnersOf(paid, 1)).containsExactly(1L, 3L);
        assertThat(paid.refresh(ledger, undone.source2()).rematch().overview().reconciled())
                .isZero();
        assertThat(undone.apply(List.of(LOOSE)).overview().reconciled()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Day:DATE           | 2026-01-02          | 2026-01-31          | Day                | 2026-01-02     | 2026-01-31
            Day:DATE           | 2026-01-02          | 2026-01-31          | Day                | 02.01.2026     | 31.01.2026
            Day:DATE           | 2026-01-02          | 2026-01-31          | Day                | 1/2/26         | 1/31/26
            Day:DATE           | 2026-01-02          | 2026-01-31          | Day                | 02-Jan-2026    | 31-Jan-2026
            Day                | 20260102            | 20260131            | Day:DATE           | 2026-01-02     | 2026-01-31
            At:TIMESTAMP_NTZ   | 2026-01-02T13:05:00 | 2026-01-31T09:00:01 | At                 | 1/2/2026 1:05 PM | 1/31/2026 9:00:01 AM
            At:TIMESTAMP_TZ    | 2026-01-02T12:00:00Z | 2026-01-31T00:00:00Z | At               | 2026-01-02T13:00:00+01:00 | 2026-01-31T00:00:00Z
            Fee:NUMBER         | 1234.50             | -0.75               | Fee                | $1 234.5       | (0.75)
            Fee:NUMBER         | 100.00              | 7                   | Fee                | 100.00 EUR     | 7
            Fee:NUMBER         | 0.1                 | 7                   | Fee:FLOAT          | 0.1            | 7
            Done:BOOLEAN       | true                | false               | Done               | TRUE           | FALSE
            Gone               | x                   | y                   | Came               | p              | q
            """)
    void aColumnThatChangedItsTypeOrCameOrWentIsNoChange(
            String was, String first, String second, String is, String firstNow, String secondNow) {
        Reconciliation before = Reconciliation.of(
                        Tables.of(COLUMNS + ", " + was, "A, 1, " + first, "B, 2, " + second), rows("C, 3"), SPEC)
                .matchManually(1, 2, 3);
        String header = COLUMNS + ", " + is;
        String pending = is.contains(":") ? "NULL" : "pending";

        Reconciliation after = before.refresh(
                Tables.of(header, "A, 1, " + firstNow, "B, 2, " + secondNow, "D, 4, " + pending), before.source2());

        assertThat(report(after)).hasToString("Refreshed: 1 row added, 0 changed, 0 removed.");
        assertThat(partnersOf(after, 1)).containsExactly(1L, 2L, 3L);
        if (!was.equals("Gone")) {
            assertThat(report(before.refresh(
                                    Tables.of(header, "A, 1, " + firstNow, "B, 2, " + pending), before.source2()))
                            .lapsed())
                    .hasSize(1);
        }
    }

    @Test
    void aDecimalCommaIsReadBackToo() {
        Table typed = Tables.verbatim("Ref|Amount:NUMBER|Fee:NUMBER", "A|1|1234.50", "B|2|-1.5");
        Table texts = Tables.verbatim("Ref|Amount:NUMBER|Fee", "A|1|1.234,50", "B|2|1,50-", "C|3|offen");
        assertThat(report(Reconciliation.of(typed, rows(), SPEC).refresh(texts, rows()))
                        .removed())
                .isEmpty();
    }

    @Test
    void aTrackedRowsDecisionRestsOnTheColumnsThatMatterOnceItsAmountIsKnown() {
        String columns = "Ref, Amount:NUMBER, Balance:NUMBER, Kind";
        Rule kinds = Rule.named("Kinds")
                .onlyOpen()
                .when(Field.source1("Kind").isEqualTo("test"))
                .setTo(Status.RESOLVED);
        Function<MatchSpec, List<String>> lapses = spec -> Stream.of(
                        "A, 5, 999, sale", "A, 6, 105, sale", "A, 5, 105, refund")
                .map(row -> Reconciliation.of(Tables.of(columns, "A, 5, 105, sale"), rows(), spec)
                        .apply(List.of(kinds))
                        .mark(Status.KNOWN_EXCEPTION, 1)
                        .refresh(Refresh.of(Tables.of(columns, row), rows()).trackedBy("Ref")))
                .map(result ->
                        report(result).changed() + " " + result.row(1).status().label())
                .toList();

        assertThat(lapses.apply(MatchSpec.on("Ref").withAmount("Amount")))
                .containsExactly("[1] Known Exception", "[1] Open", "[1] Open");
        assertThat(lapses.apply(MatchSpec.on("Ref"))).containsOnly("[1] Open");
    }

    @Test
    void theHistoryKeepsWhatChangedWentAndBroke() {
        Reconciliation before = Reconciliation.of(rows("A, 1", "B, 7000"), rows("A, 1"), SPEC);

        Reconciliation after =
                before.refresh(Refresh.of(rows("A, 2"), rows("A, 1")).trackedBy("Ref"));

        HistoryEntry entry = after.history().get(1);
        assertThat(entry.detail()).isEqualTo("Refreshed: 0 rows added, 1 changed, 1 removed. It broke Match Id 1.");
        assertThat(entry.rowIds()).containsExactlyInAnyOrder(1L, 2L, 3L);
        assertThat(entry.effects().refreshReport().orElseThrow().formerSource1().select("ID", "Ref", "Amount"))
                .isEqualTo(Tables.of("ID:NUMBER, " + COLUMNS, "1, A, 1", "2, B, 7000"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theRightFileAfterAWrongOneBringsIdsAndDecisionsBack(boolean tracked) {
        Table ledger = rows("A, 1", "B, 2", "C, 3", "D, 4", "D, 4", "E, 5");
        Table bank = rows("A, 1", "X, 2", "Y, 9", "Z, 8", "Z, 8", "E, 5");
        Reconciliation before = Reconciliation.of(ledger, bank, SPEC)
                .by("ana", "One payment")
                .matchManually(2, 8)
                .mark(Status.KNOWN_EXCEPTION, 9)
                .mark(Status.RESOLVED, 10)
                .mark(SubStatus.ON_HOLD, 3)
                .undoMatch(2);
        UnaryOperator<Refresh> tracking = refresh -> tracked ? refresh.trackedBy("Ref") : refresh;

        Reconciliation wrong =
                before.refresh(tracking.apply(Refresh.of(ledger, rows("B, 2", "C, 3", "Y, 77", "Z, 8"))));
        assertThat(wrong.displacedDecisions()).isEmpty();
        Reconciliation right = wrong.refresh(tracking.apply(Refresh.of(ledger, bank)));

        assertThat(report(right).added()).isEmpty();
        assertThat(right.verdict().notices())
                .containsExactly(
                        "Displaced, and not in force: decisions 2, 3, 4, 5, 6. restoreDecisions() puts them back.");
        assertThat(right.restoreDecisions().rows()).isEqualTo(before.rows());
        assertThat(right.restoreDecisions().annotations()).isEqualTo(before.annotations());
    }

    @Test
    void aSqlRuleIsRememberedAndNeedsASourceOnlyWhenItHasWork() {
        Rule fees = Rule.named("Fees")
                .onlyOpen()
                .whenSql("source1.Ref = source2.Ref AND ABS(source1.Amount - source2.Amount) <= 5")
                .setTo(Status.MATCHED);
        try (EmbeddedSource engine = EmbeddedSource.builder().build()) {
            Reconciliation before = Reconciliation.of(rows("A, 10", "X, 1"), rows("A, 8", "Y, 1"), SPEC)
                    .apply(List.of(fees), engine);
            Reconciliation exact = before.refresh(rows("A, 10", "X, 1", "B, 5"), rows("A, 8", "Y, 1", "B, 5"));
            Refresh withFee = Refresh.of(rows("A, 10", "X, 1", "B, 5", "C, 9"), rows("A, 8", "Y, 1", "B, 5", "C, 6"));

            assertThatThrownBy(() -> exact.refresh(withFee))
                    .hasMessageStartingWith("The rule \"Fees\" is SQL and needs a source");
            assertThat(exact.refresh(withFee.runningRulesOn(engine)).row(7).setBy())
                    .isEqualTo("Fees");
            assertThat(exact.forgetRule("Fees").refresh(withFee).row(7).status())
                    .isEqualTo(Status.OPEN);
            assertThat(exact.rematch(engine).rows()).isEqualTo(exact.rows());
            assertThat(exact.apply(List.of(fees), engine).rules()).containsExactly(fees);
        }
    }

    @Test
    void anOnlyOpenRuleLeavesAHeldRowAloneAndAnotherRuleShowsBesideTheVerdict() {
        Reconciliation held =
                Reconciliation.of(rows("A, 1"), rows("A, 2"), SPEC).by("ana").mark(SubStatus.ON_HOLD, 1);

        assertThat(held.apply(List.of(LOOSE)).row(1).subStatus()).contains(SubStatus.ON_HOLD);
        assertThat(held.apply(List.of(Rule.named("All").when(SAME_REF).setTo(Status.RESOLVED)))
                        .toString())
                .contains("Displaced, and not in force: decision 2.");
    }

    @Test
    void aNoteIsForOneChangeAndStaysWithItsRow() {
        Reconciliation result = Reconciliation.of(rows("A, 1", "B, 2"), rows(), SPEC)
                .by("ana", "Write-off approved")
                .mark(Status.RESOLVED, 1)
                .mark(SubStatus.ON_HOLD, 2)
                .by("bo")
                .mark(SubStatus.ON_HOLD, 1);
        assertThat(result.history())
                .map(entry -> entry.who() + ":" + entry.note())
                .containsExactly(":", "ana:Write-off approved", "ana:", "bo:");
        assertThat(Tables.column(result.annotations(), "NOTE")).containsExactly("Write-off approved", null);

        Reconciliation paid = result.by("cy", "Which order?").comment(2).refresh(result.source1(), rows("A, 1"));
        assertThat(paid.annotations().select("SET_BY", "DECIDED_BY", "NOTE").head(2))
                .isEqualTo(Tables.of(
                        "SET_BY, DECIDED_BY, NOTE", "Pass_1, NULL, Write-off_approved", "ana, ana, Which_order?"));
    }

    @Test
    void aChequeThatClearsPointsAtItsKnownException() {
        Reconciliation cleared = Reconciliation.of(rows("CHQ, 80"), rows(), SPEC)
                .mark(Status.KNOWN_EXCEPTION, 1)
                .refresh(rows("CHQ, 80"), rows("CHQ, 80"));

        assertThat(cleared.explain(2).text())
                .isEqualTo("Counterpart is set aside: row 1 fits, but is marked Known Exception");
        assertThat(cleared.accept(cleared.suggestions().get(0))
                        .requireReconciled()
                        .rowsOfMatch(1))
                .containsExactly(1L, 2L);
    }
}
