package dev.tieout.close;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.match.MatchSpec;
import dev.tieout.reconcile.Adjustment;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.SubStatus;
import dev.tieout.table.Balances;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Row;
import dev.tieout.table.StatementPeriod;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.ColumnTable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.api.ThrowableAssert;

class PeriodCloseTest {
    private static final LocalDate START = LocalDate.of(2026, 1, 1);
    private static final MatchSpec SPEC =
            MatchSpec.on("Ref").and("Amount").and("Currency").withDate("Day", "Day");

    private record Line(String ref, int day, BigDecimal amount, String currency) {}

    private static Line line(String ref, int day, String amount) {
        return new Line(ref, day, new BigDecimal(amount), "EUR");
    }

    private static Table table(List<Line> lines) {
        Table.Builder table = Table.builder()
                .column("Ref", ColumnType.TEXT)
                .column("Day", ColumnType.DATE)
                .column("Amount", ColumnType.NUMBER)
                .column("Currency", ColumnType.TEXT);
        lines.forEach(line -> table.row(line.ref, START.plusDays(line.day), line.amount, line.currency));
        return table.build();
    }

    private static Table table(Line... lines) {
        return table(List.of(lines));
    }

    private static BigDecimal money(String amount) {
        return new BigDecimal(amount);
    }

    /** Rows 1 and 3 match, and the cheque, row 2, is outstanding. */
    private static PeriodClose january() {
        return PeriodClose.of(
                        "Bank",
                        START,
                        START.plusDays(30),
                        Reconciliation.of(
                                table(line("A", 1, "10.00"), line("CHQ", 20, "-3.00")),
                                table(line("A", 2, "10.00")),
                                SPEC))
                .opening(money("100"), money("100"))
                .closing(money("107"), money("110"));
    }

    @Example
    void aPartPaymentAndOppositeSignsCarryForward() {
        Reconciliation partPaid = Reconciliation.of(
                        table(line("A", 1, "10.00")), table(line("A", 2, "-4.00")), SPEC.negatingSource2("Amount"))
                .matchPartly(1, 2);
        PeriodClose february = PeriodClose.of("Card", START, START.plusDays(30), partPaid)
                .opening(money("100"), money("-100"))
                .closing(money("110"), money("-104"))
                .prepare("clerk")
                .approve("lead")
                .next(START.plusDays(58), table(), table(line("A", 40, "-6.00")))
                .closing(money("110"), money("-110"));

        assertThat(february.statement().faults()).isEmpty();
        assertThat(february.reconciliation().verdict().isReconciled()).isTrue();
    }

    @Example
    void whatIsLeftOfACarriedRowIsNoNewMoney() {
        PeriodClose february = january()
                .next(START.plusDays(58), table(), table(line("CHQ", 40, "-1.00")))
                .closing(money("107"), money("109"))
                .work(rows -> rows.matchPartly(2, 4));

        assertThat(february.statement().faults()).isEmpty();
        assertThat(february.next(START.plusDays(89), table(), table(line("CHQ", 70, "-2.00")))
                        .closing(money("107"), money("107"))
                        .prepare("clerk")
                        .statement()
                        .outstanding()
                        .rowCount())
                .isZero();
    }

    @Property(tries = 60, seed = "19")
    void forAnySplitEveryRowIsMatchedOnceOrOutstandingAndEachStatementProves(@ForAll long seed) {
        Random random = new Random(seed);
        List<List<Line>> sides = List.of(new ArrayList<>(), new ArrayList<>());
        for (List<Line> side : sides) {
            for (int i = random.nextInt(40); i > 0; i--) {
                int key = random.nextInt(12);
                side.add(new Line(
                        "R" + key,
                        random.nextInt(90),
                        BigDecimal.valueOf(key * 137L - 700 + random.nextInt(2), 2),
                        key % 3 == 0 ? "USD" : "EUR"));
            }
        }
        List<Integer> ends = IntStream.concat(random.ints(random.nextInt(6), 0, 89), IntStream.of(89))
                .distinct()
                .sorted()
                .boxed()
                .toList();
        Set<Long> matched = new HashSet<>();
        PeriodClose close = null;
        int from = 0;
        for (int end : ends) {
            int first = from;
            // The bank's statement may start anywhere in the period before.
            int overlap =
                    close == null ? 0 : random.nextInt((int) ChronoUnit.DAYS.between(close.first(), close.last()) + 2);
            Table books = table(sides.get(0).stream()
                    .filter(line -> line.day >= first && line.day <= end)
                    .toList());
            Table bank = table(sides.get(1).stream()
                    .filter(line -> line.day >= first - overlap && line.day <= end)
                    .toList());
            close = close == null
                    ? PeriodClose.of(
                                    "Bank",
                                    START,
                                    START.plusDays(end),
                                    Reconciliation.of(
                                            books,
                                            bank,
                                            SPEC.withAmount("Amount", "Amount").withCurrency("Currency", "Currency")))
                            .opening("EUR", BigDecimal.ZERO, BigDecimal.ZERO)
                            .opening("USD", BigDecimal.ZERO, BigDecimal.ZERO)
                    : close.next(START.plusDays(end), books, bank);
            for (String currency : List.of("EUR", "USD")) {
                close = close.closing(currency, total(sides.get(0), currency, end), total(sides.get(1), currency, end));
            }
            assertThat(close.statement().difference().values()).hasSize(2).allMatch(amount -> amount.signum() == 0);
            close = close.prepare("clerk").approve("lead");
            for (Row row : close.reconciliation().rows().rows()) {
                long id = row.number("ID").longValueExact();
                assertThat(matched).doesNotContain(id);
                if (close.reconciliation().row(id).status() == Status.MATCHED) {
                    matched.add(id);
                }
            }
            from = end + 1;
        }

        Map<List<Object>, Integer> surplus = new HashMap<>();
        IntStream.of(0, 1)
                .forEach(side -> sides.get(side)
                        .forEach(line ->
                                surplus.merge(List.of(line.ref, line.amount), side == 0 ? 1 : -1, Integer::sum)));
        Table outstanding = close.statement().outstanding();
        assertThat(outstanding.rowCount())
                .isEqualTo(surplus.values().stream().mapToInt(Math::abs).sum());
        assertThat(matched.size() + outstanding.rowCount())
                .isEqualTo(sides.get(0).size() + sides.get(1).size());
    }

    private static BigDecimal total(List<Line> lines, String currency, int lastDay) {
        return lines.stream()
                .filter(line -> line.day <= lastDay && line.currency.equals(currency))
                .map(Line::amount)
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    @Example
    void anOutstandingRowKeepsItsIdNoteAssigneeAndAge() {
        PeriodClose january = january()
                .work(rows -> rows.by("clerk", "Posted late")
                        .mark(SubStatus.ON_HOLD, 2)
                        .assign("ana", 2));
        PeriodClose february =
                january.next(START.plusDays(58), table(), table()).closing(money("107"), money("110"));

        Row cheque = february.statement().outstanding().row(0);
        assertThat(Stream.of("ID", "REFERENCE", "AGE_DAYS", "NOTE").map(cheque::text))
                .containsExactly("2", "CHQ", "38", "Posted late");
        assertThat(february.reconciliation().story(2).assignee()).isEqualTo("ana");
        assertThat(february.reconciliation().row(2).subStatus()).contains(SubStatus.ON_HOLD);

        PeriodClose march = february.next(START.plusDays(89), table(), table(line("CHQ", 70, "-3.00")))
                .closing(money("107"), money("107"));
        assertThat(march.reconciliation().story(2).matchedWith()).containsExactly(4L);
        assertThat(march.statement().faults()).isEmpty();
    }

    @Example
    void preparingNeedsAProofAndNoUnexplainedDifference() {
        assertRefused(
                () -> january().closing(money("107.01"), null).prepare("clerk"),
                "The proof of source1 in EUR is 0.01 out");
        assertRefused(
                () -> january()
                        .opening(money("99"), null)
                        .closing(money("106"), null)
                        .prepare("clerk"),
                "The opening balances differ by -1.00 EUR");

        PeriodClose shortPaid = PeriodClose.of(
                        "Bank",
                        START,
                        START,
                        Reconciliation.of(table(line("A", 0, "10.00")), table(line("A", 0, "9.50")), SPEC))
                .opening(money("0"), money("0"))
                .closing(money("10"), money("9.5"))
                .work(rows -> rows.matchManually(1, 2));
        assertRefused(() -> shortPaid.prepare("clerk"), "unexplained difference in Match Id 1");
        assertRefused(() -> shortPaid.next(START.plusDays(1), table(), table()), "unexplained");

        PeriodClose adjusted =
                shortPaid.work(rows -> rows.adjust(1, Adjustment.FEE)).prepare("clerk");
        assertThat(adjusted.statement().toTable().toString()).containsPattern("Adjustments: Fee +0.50");
        assertThat(adjusted.next(START.plusDays(1), table(), table())
                        .closing(money("10"), money("9.5"))
                        .statement()
                        .faults())
                .isEmpty();
    }

    @Example
    void rowsFromBeforeAFirstPeriodExplainItsOpeningBalances() {
        PeriodClose close = january().opening(money("97"), null).broughtForward(2);

        assertThat(close.statement().faults()).isEmpty();
    }

    @Example
    void twoPeopleSignAndNobodyChangesWhatIsApproved() {
        PeriodClose prepared = january().prepare("clerk");
        assertRefused(() -> january().approve("lead"), "is a draft");
        assertRefused(() -> prepared.approve(" Clerk"), "somebody else");
        assertThat(prepared.work(rows -> rows.mark(SubStatus.ON_HOLD, 2)).state())
                .isEqualTo(CloseState.DRAFT);

        PeriodClose approved = prepared.approve("lead");
        assertRefused(() -> approved.work(rows -> rows.undoMatch(1)), "is approved");
        assertRefused(() -> approved.closing(money("1"), null), "is approved");
        assertRefused(() -> approved.refresh(table(), table(), refresh -> refresh), "is approved");
        assertThatThrownBy(() -> approved.reopen("lead", " ")).hasMessageContaining("reason");
        assertThatThrownBy(() -> PeriodClose.restore(
                        approved.terms(), approved.reconciliation().undoMatch(1)))
                .hasFieldOrPropertyWithValue("code", Code.ALTERED);
        assertThat(approved.reopen("lead", "Late invoice").history())
                .last()
                .asString()
                .endsWith("lead: Reopened: Late invoice");
    }

    @Example
    void aReopenedPeriodSendsTheNextForAnotherLook() {
        PeriodClose january = january().prepare("clerk").approve("lead");
        PeriodClose february =
                january.next(START.plusDays(58), table(), table()).closing(money("107"), money("110"));
        assertThat(february.after(january).needsAnotherLook()).isFalse();

        PeriodClose reopened = january.reopen("lead", "Wrong cheque");
        assertRefused(() -> february.after(reopened).prepare("clerk"), "another look");
        assertThat(february.after(reopened)
                        .lookedAgain("clerk", reopened)
                        .prepare("clerk")
                        .state())
                .isEqualTo(CloseState.PREPARED);

        PeriodClose corrected = reopened.refresh(
                        table(line("A", 1, "10.00"), line("CHQ", 20, "-4.00")),
                        table(line("A", 2, "10.00")),
                        refresh -> refresh)
                .closing(money("106"), null);
        assertRefused(() -> february.lookedAgain("clerk", corrected), "other balances or outstanding rows");
        PeriodClose again = february.refresh(corrected, table(), table(), refresh -> refresh)
                .closing(money("106"), null);
        assertThat(again.after(corrected)
                        .prepare("clerk")
                        .statement()
                        .outstanding()
                        .row(0)
                        .text("AMOUNT"))
                .isEqualTo("-4.00");
    }

    @Example
    void aLaterPeriodOpensWhereAProvedOneClosed() {
        PeriodClose february = january().next(START.plusDays(58), table(new Line("U", 40, money("5"), "USD")), table());
        assertRefused(() -> february.opening("EUR", money("1107"), money("1110")), "the period before closed");
        assertThatThrownBy(() -> february.closing(money("1"), null)).hasMessageContaining("several currencies");
        assertThat(february.statement().difference()).isEmpty();
        assertThat(february.closing("EUR", money("107"), money("110"))
                        .closing("USD", money("5"), money("0"))
                        .statement()
                        .faults())
                .isEmpty();

        PeriodClose unproved = january().closing(money("907"), money("910"));
        assertRefused(
                () -> unproved.next(START.plusDays(58), table(), table())
                        .closing(money("907"), money("910"))
                        .prepare("clerk"),
                "The period before has faults");
    }

    @Example
    void rowsThatAreLateBlankOrOfMixedCurrenciesAreFaults() {
        Table books =
                table(line("A", 64, "1.00"), new Line("B", 1, null, "EUR")).select("Ref", "Day", "Amount");
        Table bank = table(line("C", 1, "1.00"), new Line("D", 1, money("1.00"), "USD"));

        assertThat(String.join(
                        " ",
                        PeriodClose.of(
                                        "Bank",
                                        START,
                                        START.plusDays(30),
                                        Reconciliation.of(
                                                books,
                                                bank,
                                                MatchSpec.on("Ref")
                                                        .and("Amount")
                                                        .withDate("Day", "Day")))
                                .statement()
                                .faults()))
                .contains("no amount in Open row 2", "ends before the date of row 1", "has several currencies");
    }

    private static Table statement(String account, int first, int last, String opening, Line... lines) {
        ColumnTable rows = ColumnTable.of(table(lines));
        StatementPeriod days = last == 0 ? null : new StatementPeriod(START.plusDays(first), START.plusDays(last));
        return rows.withFacts(
                "bank.sta",
                List.of(),
                List.of(),
                List.of(new Balances(
                        account, "EUR", money(opening), money(opening).add(rows.sum("Amount")), days)));
    }

    @Example
    void aStatementMustBeTheAccountsAndThePeriods() {
        Line[] inAndOut = {line("B", 29, "50.00"), line("C", 30, "-50.00")};
        Table first = statement("A1", 0, 30, "10", inAndOut);
        PeriodClose january = PeriodClose.of(
                        "Bank", START, START.plusDays(30), Reconciliation.of(table(inAndOut), first, SPEC))
                .opening(money("10"), null)
                .closing(money("10"), null);
        Function<Table, PeriodClose> february =
                bank -> january.next(START.plusDays(58), table(), bank).closing(money("10"), null);

        assertThat(february.apply(statement("A1", 0, 0, "10", inAndOut))
                        .reconciliation()
                        .overview()
                        .total())
                .isZero();
        assertRefused(() -> february.apply(first).prepare("clerk"), "before this period begins");
        assertRefused(() -> february.apply(statement("A1", 31, 58, "11")).prepare("clerk"), "A statement is missing");
        assertRefused(() -> february.apply(statement("A1", 31, 33, "10")).prepare("clerk"), "is that of 2026-02-03");
        assertRefused(() -> february.apply(statement("Z9", 31, 58, "10")).prepare("clerk"), "is of account Z9");
        PeriodClose quiet = february.apply(statement("A1", 50, 52, "10"));
        assertThat(quiet.statement().faults())
                .hasSize(2)
                .anyMatch(fault -> fault.contains("19 days before 2026-02-20"));
        assertThat(quiet.opening(null, money("10.00"))
                        .closing(null, money("10"))
                        .statement()
                        .faults())
                .isEmpty();
    }

    @Example
    void carriedRowsKeepTheirCellsWhateverTheNextFileHas() {
        Table books = table(line("CHQ", 20, "-3.00"))
                .withColumn("Payee", ColumnType.TEXT, row -> "Tax office")
                .withColumn("Due", ColumnType.DATE, row -> START);
        Table later = Table.builder()
                .column("Ref", ColumnType.NUMBER)
                .column("Day", ColumnType.TIMESTAMP_NTZ)
                .column("Amount", ColumnType.NUMBER)
                .column("Currency", ColumnType.TEXT)
                .column("Due", ColumnType.TEXT)
                .row(7, START.plusDays(40).atTime(9, 30), 1, "EUR", "pending")
                .build();

        Reconciliation rows = PeriodClose.of("Bank", START, START.plusDays(30), Reconciliation.of(books, table(), SPEC))
                .next(START.plusDays(58), later, table())
                .reconciliation();

        assertThat(Stream.of("Ref", "Payee", "Due").map(rows.story(1).cells()::text))
                .containsExactly("CHQ", "Tax office", "2026-01-01");
        assertThatThrownBy(() -> january().next(START.plusDays(58), later.rename("Ref", "Reference"), table()))
                .hasFieldOrPropertyWithValue("code", Code.UNKNOWN_COLUMN);
    }

    @Example
    void aRefreshTakesInWhatWasDecidedInThePeriodBefore() {
        PeriodClose january = january();
        PeriodClose february = january.next(START.plusDays(58), table(line("F", 40, "1.00")), table());
        PeriodClose corrected = january.refresh(
                        table(line("A", 1, "10.00"), line("CHQ", 20, "-3.00"), line("NEW", 21, "2.00")),
                        table(line("A", 2, "10.00")),
                        refresh -> refresh)
                .work(rows -> rows.by("clerk", "Disputed")
                        .mark(Status.KNOWN_EXCEPTION, 4)
                        .by("clerk", "Chase")
                        .mark(SubStatus.ON_HOLD, 2));

        PeriodClose again = february.refresh(corrected, table(line("F", 40, "1.00")), table(), refresh -> refresh);

        assertThat(again.statement().outstanding().rows())
                .extracting(row -> row.text("REFERENCE") + " " + row.text("STATUS") + " " + row.text("NOTE"))
                .containsExactly("CHQ Open Chase", "NEW Known Exception Disputed", "F Open null");
    }

    private static void assertRefused(ThrowableAssert.ThrowingCallable step, String why) {
        assertThatThrownBy(step)
                .hasFieldOrPropertyWithValue("code", Code.ACTION_REFUSED)
                .hasMessageContaining(why);
    }
}
