package dev.tieout.reconcile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.match.MatchSpec;
import dev.tieout.table.Table;
import dev.tieout.testing.Tables;
import org.junit.jupiter.api.Test;

class ChainTest {
    private static final String HEADER = "Ref, Amount:NUMBER";
    private static final String CHARGES = HEADER + ", Payout";
    private static final MatchSpec BY_ORDER =
            MatchSpec.on("Ref").and("Amount").then(MatchSpec.on("Ref").andReversals("Amount"));
    private static final MatchSpec BY_PAYOUT = MatchSpec.on("Amount").groupingSource1By("Payout");

    @Test
    void eachOrderHasItsStateFromEndToEnd() {
        Table orders = Tables.of(
                HEADER,
                "paid, 10",
                "in transit, 20",
                "lost, 30",
                "unpaid, 40",
                "void, 5",
                "void, -5",
                "test, 1",
                "short, 70",
                "half, 80");
        Table charges = Tables.of(
                CHARGES, "paid, 10, P1", "in transit, 20, P2", "short, 60, P1", "half, 45, P1", "lost, 30, P3");
        Reconciliation first = Reconciliation.of(orders, charges, BY_ORDER)
                .mark(Status.KNOWN_EXCEPTION, 7)
                .matchManually(8, 12)
                .matchPartly(9, 13);
        ReconciliationChain chain = ReconciliationChain.of(
                first, Reconciliation.of(charges.head(4), Tables.of(HEADER, ", 115"), BY_PAYOUT));

        assertThat(Tables.column(chain.rows(), "STATE"))
                .containsExactly(
                        "Complete",
                        "Open in the second step",
                        "Missing from the second step",
                        "Open in the first step",
                        "Cancelled out",
                        "Cancelled out",
                        "Set aside",
                        "Unexplained difference",
                        "Open in the first step");
        assertThat(chain.rows().row(0).number("SECOND_MATCH_ID")).isOne();
        assertThat(chain.counts()).containsEntry(ChainState.CANCELLED, 2L);
    }

    @Test
    void ofTwoIdenticalChargesNeitherIsCompleteUntilBothAre() {
        Table twice = Tables.of(HEADER, "a, 10", "a, 10");

        assertThat(ReconciliationChain.of(
                                Reconciliation.of(twice, twice, BY_ORDER),
                                Reconciliation.of(twice, twice.head(1), BY_ORDER))
                        .counts())
                .containsOnlyKeys(ChainState.OPEN_IN_SECOND);
    }

    @Test
    void anOrderThatWasPartlyRefundedOnTheWayIsNotComplete() {
        Table charges = Tables.of(HEADER, "a, 60", "a, 40", "b, -40");
        Reconciliation first = Reconciliation.of(
                Tables.of(HEADER, "a, 100"), charges, MatchSpec.on("Ref").andSums("Amount"));
        Reconciliation second =
                Reconciliation.of(charges, charges.head(1), BY_ORDER).matchManually(2, 3);

        assertThat(ReconciliationChain.of(first, second).stateOf(1)).isEqualTo(ChainState.CANCELLED);
    }

    @Test
    void aCurrencyAloneDoesNotMakeTwoTablesTheSameRows() {
        Table orders = Tables.of(HEADER + ", Currency", "a, 100, EUR");
        Table others = Tables.of("Payout, Currency", "zz, EUR");

        assertThatThrownBy(() -> ReconciliationChain.of(
                        Reconciliation.of(orders, orders, MatchSpec.on("Ref").and("Currency")),
                        Reconciliation.of(others, others, MatchSpec.on("Payout"))))
                .hasMessageContaining("must be the same rows");
    }
}
