package dev.tieout.reconcile;

import static dev.tieout.reconcile.Results.matchOfRows;
import static dev.tieout.reconcile.Results.matches;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.match.MatchSpec;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.testing.Tables;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartPaymentsTest {
    private static final String HEADER = "Ref, Amount:NUMBER";
    private static final MatchSpec SPEC = MatchSpec.on("Ref").and("Amount");
    private static final Table INVOICE = Tables.of("Ref, Amount:NUMBER, Tax:NUMBER", "INV-4711, 1000, 200");
    private static final Table PAYMENT = Tables.of(HEADER, "INV-4711, 400");
    private static final Reconciliation UNPAID = Reconciliation.of(INVOICE, PAYMENT, SPEC);
    private static final Reconciliation PART_PAID = UNPAID.matchPartly(1, 2);

    private static List<String> openAmounts(Reconciliation result) {
        return Tables.column(result.rows(Status.OPEN), "Amount");
    }

    @Test
    void theRemainderIsAnOpenRowAndNothingIsCountedTwice() {
        assertThat(PART_PAID.row(3)).hasToString("Row 3 (source1): Open / Not started, remainder of row 1");
        assertThat(openAmounts(PART_PAID)).containsExactly("600");
        assertThat(PART_PAID.source1()).isEqualTo(INVOICE);
        assertThat(PART_PAID.rows().sum("Tax")).isEqualByComparingTo("200");
        assertThat(PART_PAID.totals().source1()).isEqualByComparingTo("1000");
        assertThat(PART_PAID.verdict().text()).startsWith("Not reconciled: 1 Open row. Open rows hold ");
    }

    @Test
    void acceptingAPartPaymentLeavesTheRestOpen() {
        assertThat(openAmounts(UNPAID.accept(UNPAID.suggestions().get(0)))).containsExactly("600");
    }

    @Test
    void theRemainderMatchesALaterPayment() {
        Reconciliation paid = PART_PAID.refresh(Refresh.of(INVOICE, Tables.of(HEADER, "INV-4711, 400", "INV-4711, 600"))
                .trackedBy("Ref"));

        assertThat(matches(paid.requireReconciled())).containsExactly(matchOfRows(1, 2), matchOfRows(3, 4));
        assertThat(openAmounts(paid.undoMatch(1))).containsExactly("400", "400");
        assertThat(openAmounts(paid.undoMatch(1).undoMatch(2))).containsExactly("1000", "400", "600");
    }

    @Test
    void undoingMakesTheRowWholeAgain() {
        assertThat(PART_PAID.undoMatch(1).rows()).isEqualTo(UNPAID.rows());
        assertThat(openAmounts(PART_PAID.mark(Status.RESOLVED, 2))).containsExactly("1000");
    }

    @Test
    void aPartPaymentLapsesWithEitherRowAndCanBeRestored() {
        Reconciliation corrected =
                PART_PAID.refresh(INVOICE, Tables.of(HEADER, "INV-4711, 1000")).requireReconciled();
        assertThat(corrected.remainders()).isEmpty();

        Table none = Tables.of(HEADER);
        for (Reconciliation wrongFile :
                List.of(PART_PAID.refresh(INVOICE, none), PART_PAID.refresh(INVOICE.head(0), PAYMENT))) {
            assertThat(wrongFile.remainders()).isEmpty();
            assertThat(wrongFile.refresh(INVOICE, PAYMENT).restoreDecisions().rows())
                    .isEqualTo(PART_PAID.rows());
        }
    }

    @Test
    void aRestoredRemainderHasItsPartnerAgain() {
        Table payments = Tables.of(HEADER, "INV-4711, 400", "INV-4711, 600");
        Reconciliation paid = PART_PAID.refresh(INVOICE, payments).requireReconciled();

        for (Reconciliation wrongFile :
                List.of(paid.refresh(INVOICE.head(0), payments), paid.refresh(INVOICE, payments.head(0)))) {
            assertThat(wrongFile.refresh(INVOICE, payments).restoreDecisions().rows())
                    .isEqualTo(paid.rows());
        }
        Table corrected = Tables.of(HEADER, "INV-4711, 400", "INV-4711, 599");
        assertThat(openAmounts(paid.refresh(INVOICE.head(0), payments)
                        .refresh(INVOICE, corrected)
                        .restoreDecisions()))
                .containsExactly("600", "599");
    }

    @ParameterizedTest
    @CsvSource({"NUMBER, -1500.10, -500.10", "FLOAT, -0.1, 999.9"})
    void eitherSourceCanKeepTheRemainderWithItsOwnSign(String type, String paid, BigDecimal left) {
        Reconciliation result = Reconciliation.of(
                        Tables.of("Ref, Amount:" + type, "a, 1000"),
                        Tables.of("Ref, Amount:" + type, "b, " + paid),
                        SPEC.negatingSource2("Amount"))
                .matchPartly(1, 2);

        assertThat(result.remainders().get(0).amount()).isEqualByComparingTo(left);
        assertThat(result.totals().absorbed()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1000, EUR", "-400, EUR", "400, USD", ", EUR"})
    void whatIsNoPartPaymentIsRefused(String payment) {
        String header = HEADER + ", Currency";

        assertThatThrownBy(() -> Reconciliation.of(
                                Tables.of(header, "a, 1000, EUR"), Tables.of(header, "b, " + payment), SPEC)
                        .matchPartly(1, 2))
                .hasMessageStartingWith("Nothing would be left of rows 1, 2.");
    }

    @Test
    void aRemainderCopiesNoOtherMoneyAndNeedsEveryAmount() {
        String columns = "Ref, Amount:NUMBER, Gross:NUMBER";
        Reconciliation open = Reconciliation.of(
                Tables.of(columns, "A, 1000, 1200", "A, , "),
                Tables.of(columns, "A, 400, 480"),
                MatchSpec.on("Ref").and("Amount").and("Gross"));

        assertThat(open.matchPartly(1, 3).source1().sum("Gross")).isEqualByComparingTo("1200");
        assertThat(open.matchPartly(1, 3).rows().sum("Gross")).isEqualByComparingTo("1680");
        assertThatThrownBy(() -> open.matchPartly(1, 2, 3))
                .hasFieldOrPropertyWithValue("code", TieoutException.Code.ACTION_REFUSED);
    }
}
