package dev.tieout.reconcile;

import static dev.tieout.reconcile.Results.matchOfRows;
import static dev.tieout.reconcile.Results.matches;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.match.Ignore;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Reason;
import dev.tieout.match.Tolerance;
import dev.tieout.table.Table;
import dev.tieout.testing.Tables;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PaymentPassesTest {
    private static final String HEADER = "Ref, Amount:NUMBER";
    private static final String DATED = "Ref, Amount:NUMBER, Date:DATE";
    private static final MatchSpec PAYOUTS =
            MatchSpec.on("Date", Tolerance.days(0, 3)).and("Amount").groupingSource1By("Ref");

    private static List<String> reasons(Reconciliation result) {
        return result.explanations().stream().map(Explanation::text).toList();
    }

    @Test
    void aReversalCancelsItsOriginalInEitherSource() {
        Reconciliation result = Reconciliation.of(
                Tables.of(DATED, "A, 10, 2026-05-01", "A, -10, 2026-05-02"),
                Tables.of(DATED, "B, -7, 2026-05-01", "B, 7, 2026-05-03", "C, 5, 2026-05-01", "C, -5, 2026-05-20"),
                MatchSpec.on("Ref").and("Date", Tolerance.days(0, 5)).andReversals("Amount"));

        assertThat(matches(result)).containsExactly(matchOfRows(1, 2), matchOfRows(3, 4));
        assertThat(result.unexplained().rowCount()).isZero();
        assertThat(result.explain(5).text())
                .isEqualTo("Outside tolerance: Date is 2026-05-01 and row 6 has 2026-05-20, 19 days apart");
        assertThat(result.undoMatch(2).explain(3).reason()).isEqualTo(Reason.REOPENED);
        assertThat(matches(result.undoMatch(2).rematch())).containsExactly(matchOfRows(1, 2));
    }

    @Test
    void aFeeWithinASubsetsToleranceIsAccountedFor() {
        Reconciliation result = Reconciliation.of(
                Tables.of(HEADER, "A, 412.10", "A, 733.35"),
                Tables.of(HEADER, "A, 1130.45"),
                MatchSpec.on("Ref")
                        .andSubsets("Amount", 4, Tolerance.percent(3))
                        .ignoringChance());

        assertThat(matches(result.requireReconciled())).containsExactly(matchOfRows(1, 2, 3));
        assertThat(result.totals().tolerated()).isEqualByComparingTo("15");
    }

    @ParameterizedTest
    @CsvSource({"5045, 3", "4985, 0"})
    void aSmallInvoiceIsNeitherLeftOutNorTakenInByTheTolerance(int paid, int matched) {
        assertThat(Reconciliation.of(
                                Tables.of(HEADER, "A, 5000", "A, 60"),
                                Tables.of(HEADER, "A, " + paid),
                                MatchSpec.on("Ref")
                                        .andSubsets("Amount", 4, Tolerance.percent(3))
                                        .ignoringChance())
                        .overview()
                        .reconciled())
                .isEqualTo(matched);
    }

    @Test
    void manyPaymentsLessAFeeAreTooManyForChance() {
        Random random = new Random(20);
        List<String> invoices = new ArrayList<>();
        List<String> payments = new ArrayList<>();
        for (int customer = 0; customer < 50; customer++) {
            int[] cents = random.ints(3, 20_000, 300_000).toArray();
            for (int amount : cents) {
                invoices.add(customer + ", " + BigDecimal.valueOf(amount, 2));
            }
            payments.add(
                    customer + ", " + BigDecimal.valueOf(IntStream.of(cents).sum() - 1_500, 2));
        }

        assertThat(matches(Reconciliation.of(
                        Tables.of(HEADER, invoices.toArray(String[]::new)),
                        Tables.of(HEADER, payments.toArray(String[]::new)),
                        MatchSpec.on("Ref").andSubsets("Amount", 4, Tolerance.percent(3)))))
                .hasSize(50)
                .allMatch(rows -> rows.size() == 4);
    }

    @Test
    void aPayoutMatchesOnItsTotalAndItsLatestDate() {
        Table charges = Tables.of(
                DATED,
                "P1, 60, 2026-05-01",
                "P1, 45, 2026-05-09",
                "P1, -5, 2026-05-02",
                "P2, 30, 2026-05-01",
                "P2, 20, 2026-05-01",
                "P3, 900, 2026-06-01",
                ", 1, 2026-07-01");
        Reconciliation result = Reconciliation.of(
                charges, Tables.of(DATED, ", 100, 2026-05-11", ", 50, 2026-05-20", ", 899, 2026-06-02"), PAYOUTS);

        assertThat(matches(result)).containsExactly(matchOfRows(1, 2, 3, 8));
        assertThat(result.explain(5).text())
                .isEqualTo("Outside tolerance: the total agrees with row 9, but the latest Date is 19 days away");
        assertThat(result.explain(6).text())
                .isEqualTo("One field differs: the totals of Amount differ by 1 in the group of row 10");
        assertThat(result.explain(7).text()).isEqualTo("Null key: Ref is NULL");
    }

    @Test
    void aRowThatMovesToAnotherPayoutBreaksTheMatch() {
        String header = "No, " + DATED;
        Table bank = Tables.of(header, "b, , 30, 2026-05-02");
        Reconciliation result = Reconciliation.of(
                        Tables.of(header, "1, P1, 10, 2026-05-01", "2, P1, 20, 2026-05-01"), bank, PAYOUTS)
                .requireReconciled();

        assertThat(matches(result.refresh(
                        Refresh.of(Tables.of(header, "1, P1, 10, 2026-05-01", "2, P2, 20, 2026-05-01"), bank)
                                .trackedBy("No"))))
                .isEmpty();
    }

    @Test
    void aGroupsAmountIsNeverGuessed() {
        Table rows = Tables.of("Ref, Account:NUMBER, Amount:NUMBER", "P, 7, 10", "P, 7, 20");
        Table bank = Tables.of("Account:NUMBER, Amount:NUMBER", "7, 30");
        MatchSpec spec = MatchSpec.on("Account").and("Amount");

        assertThatThrownBy(() -> Reconciliation.of(rows, bank, spec.groupingSource1By("Ref")))
                .hasMessageContaining("but has 2. Name the amount");
        assertThat(Reconciliation.of(rows, bank, spec.groupingSource1By("Ref", "Amount"))
                        .requireReconciled()
                        .totals()
                        .source1())
                .isEqualByComparingTo("30");
    }

    @Test
    void oppositeSignsAreNoticedAndThenAccountedFor() {
        Table ledger = Tables.of(HEADER, "A, 10", "B, -20", "C, 30");
        Table bank = Tables.of(HEADER, "A, -10", "B, 20", "C, -29.5");
        MatchSpec spec = MatchSpec.on("Ref").and("Amount", Tolerance.amount(1));

        assertThat(Reconciliation.of(ledger, bank, spec).toString())
                .contains(
                        "With the opposite sign in source2's \"Amount\", 6 of 6 rows would match. Say negatingSource2(\"Amount\")");
        Reconciliation result =
                Reconciliation.of(ledger, bank, spec.negatingSource2("Amount")).requireReconciled();
        assertThat(result.verdict().notices()).isEmpty();
        assertThat(result.totals().source2()).isEqualByComparingTo("19.5");
        assertThat(result.totals().difference())
                .isEqualByComparingTo("0.5")
                .isEqualByComparingTo(result.totals().tolerated());
    }

    @Test
    void aLaterPassWithTheOtherSignLeavesARealDifference() {
        MatchSpec spec = MatchSpec.on("Ref").and("Amount");

        assertThat(Reconciliation.of(
                                Tables.of(HEADER, "A, 10"),
                                Tables.of(HEADER, "A, -10"),
                                spec.then(spec.negatingSource2("Amount")))
                        .unexplained()
                        .sum("DIFFERENCE"))
                .isEqualByComparingTo("20");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INV-1  | Paid INV-1, thanks | true  | true
            INV-1  | INV-12             | false | false
            INV-1  | XINV-1             | false | false
            INV-1  | INV-1-2            | false | false
            INV-1  | ACME/inv 001       | false | true
            12     | 12.50 on 2026-01-12 | false | false
            INV-12 | INV-1 2 Jan        | false | false
            1234   | paid 12.34 fee     | false | false
            A-1-23 | A-12-3             | false | false
            A-1-23 | a 01 23            | false | true
            A-1-23 | A123               | false | true
            (Åsa)  | from Åsa.          | true  | true
            -      | a - b              | false | false
            """)
    void aReferenceIsFoundAsWholeWords(String reference, String text, boolean asWritten, boolean inAnySpelling) {
        Tolerance anySpelling =
                Tolerance.ignoring(Ignore.CASE, Ignore.SPACES, Ignore.PUNCTUATION, Ignore.LEADING_ZEROS);

        assertThat(Stream.of(Tolerance.exact(), anySpelling)
                        .map(tolerance -> Reconciliation.of(
                                Tables.verbatim("Ref", reference),
                                Tables.verbatim("Text", text),
                                MatchSpec.on("Ref", "Text", tolerance).searchingSource2("Text")))
                        .map(result -> result.overview().reconciled() == 2))
                .containsExactly(asWritten, inAnySpelling);
    }

    @Test
    void aTextThatFitsTwoReferencesStaysOpenExceptInSums() {
        Table ledger = Tables.of(HEADER, "A-1, 10", "A-2, 10", "A-3, 50");
        MatchSpec search = MatchSpec.on("Ref").searchingSource2("Ref");

        assertThat(reasons(Reconciliation.of(
                        ledger, Tables.of(HEADER, "A-1_or_A-2, 10", "for_A-3, 49"), search.and("Amount"))))
                .containsExactly(
                        "Several candidates",
                        "Several candidates",
                        "One field differs: Amount is 50 and row 5 has 49, 1 apart",
                        "Several candidates",
                        "One field differs: Amount is 49 and row 3 has 50, 1 apart");
        assertThat(matches(Reconciliation.of(ledger, Tables.of(HEADER, "A-1_and_A-2, 20"), search.andSums("Amount"))))
                .containsExactly(matchOfRows(1, 2, 4));
    }

    @Test
    void anAccountWithNoMovementNeedsNoCounterpart() {
        Table balances = Tables.of(HEADER, "quiet, 0", "even, 5", "even, -5", "lost, 9");
        Table lines = Tables.of(HEADER, "new, 3", "new, -3");
        Reconciliation result = Reconciliation.of(
                balances,
                lines,
                MatchSpec.on("Ref").andSums("Amount").missingAsZero().named("Accounts"));

        assertThat(matches(result)).containsExactly(matchOfRows(2, 3), matchOfRows(5, 6));
        assertThat(Stream.of(result, result.rematch()).map(same -> same.row(1).toString()))
                .containsOnly("Row 1 (source1): Resolved, by Accounts");
        assertThat(result.row(4).status()).isEqualTo(Status.OPEN);
        Reconciliation later =
                result.mark(Status.OPEN, 1).refresh(balances, Tables.of(HEADER, "new, 3", "new, -3", "still, 0"));
        assertThat(List.of(later.row(1).status(), later.row(7).status())).containsExactly(Status.OPEN, Status.RESOLVED);
    }

    @ParameterizedTest
    @CsvSource({"2, 0", "3, 0", "4, 0", "4, 3"})
    void unrelatedPaymentsAreNotMatched(int mostRows, int percent) {
        Random random = new Random(mostRows);
        IntFunction<Table> amounts = each -> Tables.of(
                HEADER,
                IntStream.range(0, 100 * each)
                        .mapToObj(i -> i / each + ", " + BigDecimal.valueOf(random.nextInt(1_000, 100_000), 2))
                        .toArray(String[]::new));
        Table invoices = amounts.apply(30);
        Table payments = amounts.apply(10);
        MatchSpec spec = MatchSpec.on("Ref").andSubsets("Amount", mostRows, Tolerance.percent(percent));
        Reconciliation result = Reconciliation.of(invoices, payments, spec);

        assertThat(matches(result)).noneMatch(rows -> rows.size() > 2);
        assertThat(reasons(result)).contains("Could be chance");
        assertThat(matches(Reconciliation.of(invoices, payments, spec.ignoringChance())))
                .anyMatch(rows -> rows.size() > 2);
    }

    @ParameterizedTest
    @CsvSource({
        "6, 3, 1, 2",
        "10, 3, 100, 0",
        "8, 4, 5000, 0",
        "30, 2, 1, 2",
        "6, 3, 1, 0",
        "3, 3, 1, 2",
        "2, 3, 1, 2",
        "3, 3, 100, 0",
        "2, 3, 5000, 0",
        "2, 3, 5000, 2"
    })
    void aSmallSearchSeldomMatchesAnUnrelatedPayment(int invoices, int mostRows, int grain, int percent) {
        int payments = 4_000;
        Random random = new Random(1);
        MatchSpec spec = MatchSpec.on("Ref").andSubsets("Amount", mostRows, Tolerance.percent(percent));
        for (int customers : List.of(1, 5, 1_000)) {
            long matched = 0;
            for (int run = 0; run < payments / customers; run++) {
                matched += matches(Reconciliation.of(
                                ofCustomers(customers, invoices, grain, () -> random.nextInt(5_000, 100_000)),
                                ofCustomers(customers, 1, grain, () -> random.nextInt(20_000, 200_000)),
                                spec))
                        .stream()
                        .filter(rows -> rows.size() > 2)
                        .count();
            }
            assertThat((double) matched / payments)
                    .as("%d customers", customers)
                    .isLessThan(0.002);
        }
    }

    private static Table ofCustomers(int customers, int rowsEach, int grain, IntSupplier cents) {
        return Tables.of(
                HEADER,
                IntStream.range(0, customers * rowsEach)
                        .mapToObj(i ->
                                i / rowsEach + ", " + BigDecimal.valueOf((long) cents.getAsInt() / grain * grain, 2))
                        .toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource({"412.17 733.35, 1145.52", "12.17 9.35, 21.52", "412.17 733.35 98.41 250.99 610.03, 1145.52"})
    void aSmallSearchMatchesAmountsWithCents(String invoices, String paid) {
        Table ledger = Tables.of(
                HEADER,
                Stream.of(invoices.split(" ")).map(amount -> "A, " + amount).toArray(String[]::new));

        assertThat(matches(Reconciliation.of(
                        ledger,
                        Tables.of(HEADER, "A, " + paid),
                        MatchSpec.on("Ref").andSubsets("Amount", 3))))
                .containsExactly(matchOfRows(1, 2, ledger.rowCount() + 1));
    }

    @ParameterizedTest
    @CsvSource({"300, 450, 750", "412.10, 733.35, 1130.45"})
    void aLoneFitOfRoundAmountsOrLessAFeeIsOnlySuggested(String one, String other, String paid) {
        Table ledger = Tables.of(HEADER, "A, " + one, "A, " + other);
        Table bank = Tables.of(HEADER, "A, " + paid);
        MatchSpec spec = MatchSpec.on("Ref").andSubsets("Amount", 3, Tolerance.percent(3));
        Reconciliation result = Reconciliation.of(ledger, bank, spec);

        assertThat(reasons(result)).hasSize(3).containsOnly("Could be chance");
        assertThat(result.suggestions().get(0).ids()).containsExactly(1L, 2L, 3L);
        assertThat(matches(Reconciliation.of(ledger, bank, spec.ignoringChance())))
                .containsExactly(matchOfRows(1, 2, 3));
    }

    @Test
    void aSubsetsToleranceDoesNotCrossZero() {
        assertThat(matches(Reconciliation.of(
                        Tables.of(HEADER, "A, 500", "A, -499", "B, 2"),
                        Tables.of(HEADER, "A, -3", "B, -2"),
                        MatchSpec.on("Ref")
                                .andSubsets("Amount", 3, Tolerance.amount(5))
                                .ignoringChance())))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"EUR, USD, 0", "EUR, eur, 1", "'', '', 1", "EUR, '', 0"})
    void currenciesAreNotAddedUp(String one, String other, int expected) {
        String header = HEADER + ", Currency";
        Table cancelling = Tables.of(header, "A, 100, " + one, "A, -100, " + other);
        Table parts = Tables.of(header, "A, 60.17, " + one, "A, 40.01, " + other);
        Table whole = Tables.of(header, "A, 100.18, " + one);
        Table unrelated = Tables.of(header, "Z, 7, " + one);
        MatchSpec byRef = MatchSpec.on("Ref");

        assertThat(List.of(
                        Reconciliation.of(cancelling, unrelated, byRef.andReversals("Amount")),
                        Reconciliation.of(
                                cancelling, unrelated, byRef.andSums("Amount").missingAsZero()),
                        Reconciliation.of(parts, whole, byRef.andSubsets("Amount", 3)),
                        Reconciliation.of(parts, whole, MatchSpec.on("Amount").groupingSource1By("Ref"))))
                .allSatisfy(result -> {
                    assertThat(matches(result)).hasSize(expected);
                    assertThat(matches(result.rematch())).hasSize(expected);
                    assertThat(reasons(result)).noneMatch(reason -> reason.startsWith("Counterpart is Open"));
                });
    }

    @ParameterizedTest
    @CsvSource({"0.7, OPEN", "0.3, RESOLVED"})
    void aMissingKeyHasItsToleranceOnlyOnce(String added, Status expected) {
        Table none = Tables.of(HEADER);
        Reconciliation later = Reconciliation.of(
                        Tables.of(HEADER, "C, 0.6"),
                        none,
                        MatchSpec.on("Ref")
                                .andSums("Amount", Tolerance.amount(1))
                                .missingAsZero())
                .refresh(Tables.of(HEADER, "C, 0.6", "C, " + added), none);

        assertThat(later.row(2).status()).isEqualTo(expected);
        assertThat(later.rematch().row(2).status() == Status.OPEN).isEqualTo(expected == Status.OPEN);
    }

    @Test
    void rowsThatMatchWithEitherSignGiveNoHint() {
        Reconciliation result = Reconciliation.of(
                Tables.of(HEADER, "A, 50", "A, -50"),
                Tables.of(HEADER),
                MatchSpec.on("Ref").andSums("Amount").missingAsZero());

        assertThat(result.mark(Status.KNOWN_EXCEPTION, 1).toString()).doesNotContain("opposite sign");
    }

    @Test
    void aReceiptIsNoNearMissOfAnUnclearedCheque() {
        String header = "Currency, Amount:NUMBER, Date:DATE";
        Table ledger = Tables.of(header, "EUR, -250, 2026-05-01", "EUR, 1, 2026-01-01", "EUR, 2, 2026-01-01");
        Table bank = Tables.of(header, "EUR, 1200, 2026-05-02", "EUR, 1, 2026-01-01", "EUR, 2, 2026-01-01");
        MatchSpec spec = MatchSpec.on("Amount").and("Date", Tolerance.days(3));

        for (MatchSpec either : List.of(spec, spec.and("Currency"))) {
            Reconciliation result = Reconciliation.of(ledger, bank, either);
            assertThat(reasons(result)).containsOnly("No counterpart");
            assertThat(result.suggestions()).isEmpty();
        }
    }
}
