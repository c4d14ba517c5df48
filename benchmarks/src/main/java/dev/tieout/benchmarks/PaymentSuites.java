package dev.tieout.benchmarks;

import dev.tieout.match.MatchSpec;
import dev.tieout.match.Tolerance;
import dev.tieout.reconcile.Overview;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Suggestion;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.ColumnTable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The passes for payments as they arrive: how they grow, how often chance fools them, and suggestions on long memos. */
final class PaymentSuites {
    private static final LocalDate FIRST_DAY = LocalDate.of(2026, 1, 1);
    private static final MatchSpec BY_KEY = MatchSpec.on("Key");

    /** Adds the rows of one event, which has this key and day. */
    private interface Event {
        void add(Table.Builder ledger, Table.Builder bank, String key, LocalDate day, Random random);
    }

    private record Workload(String name, MatchSpec spec, int rowsPerEvent, Event event) {}

    private static final List<Workload> WORKLOADS = List.of(
            new Workload(
                    "reversals",
                    BY_KEY.and("Day", Tolerance.days(5)).andReversals("Amount"),
                    2,
                    (ledger, bank, key, day, random) -> {
                        BigDecimal amount = amount(random);
                        bank.row(key, day, amount).row(key, day.plusDays(2), amount.negate());
                    }),
            new Workload(
                    "subsets less a fee",
                    BY_KEY.andSubsets("Amount", 4, Tolerance.percent(3)),
                    4,
                    (ledger, bank, key, day, random) ->
                            bank.row(key, day, post(3, ledger, key, day, random).subtract(BigDecimal.ONE))),
            new Workload(
                    "payouts",
                    MatchSpec.on("Day", Tolerance.days(0, 3)).and("Amount").groupingSource1By("Key"),
                    20,
                    (ledger, bank, key, day, random) ->
                            bank.row(null, day.plusDays(2), post(19, ledger, key, day, random))),
            new Workload(
                    "opposite signs",
                    BY_KEY.and("Amount").negatingSource2("Amount"),
                    2,
                    (ledger, bank, key, day, random) ->
                            bank.row(key, day, post(1, ledger, key, day, random).negate())),
            new Workload(
                    "a reference in a text",
                    BY_KEY.searchingSource2("Key").and("Amount"),
                    2,
                    (ledger, bank, key, day, random) ->
                            bank.row("Payment for " + key + ", with thanks", day, post(1, ledger, key, day, random))),
            new Workload(
                    "sums, missing as zero",
                    BY_KEY.andSums("Amount").missingAsZero(),
                    4,
                    (ledger, bank, key, day, random) -> bank.row(key, day, post(2, ledger, key, day, random))
                            .row(key + " idle", day, 0)));

    private PaymentSuites() {}

    static void growth() throws Exception {
        Results.header("Pass", "100k rows", "1M rows", "Ratio", "Matched of 1M");
        for (Workload workload : WORKLOADS) {
            List<Timing> timings = new ArrayList<>();
            for (int rows : List.of(100_000, 1_000_000)) {
                List<Table> tables = tables(rows / workload.rowsPerEvent, workload.event);
                timings.add(Timing.of(() -> Reconciliation.of(tables.get(0), tables.get(1), workload.spec)
                        .overview()
                        .reconciled()));
            }
            Results.row(
                    workload.name,
                    timings.get(0),
                    timings.get(1),
                    Results.atMost(timings.get(1).over(timings.get(0)), 13),
                    timings.get(1).answer());
        }
    }

    /** Each of 1,000 customers has 30 invoices and 10 payments, with unrelated amounts. */
    static void chance() {
        List<Table> tables = tables(1_000, (ledger, bank, key, day, random) -> {
            post(30, ledger, key, day, random);
            post(10, bank, key, day, random);
        });
        Results.header("Most rows", "Unrelated payments matched", "Ignoring chance");
        for (int mostRows = 2; mostRows <= 5; mostRows++) {
            MatchSpec spec = BY_KEY.andSubsets("Amount", mostRows);
            Results.row(mostRows, shareMatched(tables, spec), shareMatched(tables, spec.ignoringChance()));
        }
        System.out.println();
        Results.header("Customers", "Other Open invoices", "Sets less a fee", "Matched", "Suggested", "Wrong matches");
        for (int customers : List.of(5, 50, 1_000)) {
            for (int others : List.of(0, 3)) {
                lessAFee(customers, others);
            }
        }
    }

    /** Nine customers in ten pay two to four invoices less 5 to 25, and the tenth pays something else. 1,000 of them in all. */
    private static void lessAFee(int customers, int others) {
        Random random = new Random(20);
        int sets = 0;
        int matched = 0;
        int suggested = 0;
        int wrong = 0;
        for (int run = 0; run < 1_000 / customers; run++) {
            Table.Builder ledger = emptyTable();
            Table.Builder bank = emptyTable();
            Set<List<Long>> truth = new HashSet<>();
            List<Integer> paid = random.ints(customers, 2, 5).boxed().toList();
            long payment = paid.stream().mapToInt(count -> count + others).sum();
            long invoice = 1;
            for (int count : paid) {
                String key = "C" + ++payment;
                BigDecimal total = post(count, ledger, key, FIRST_DAY, random);
                post(others, ledger, key, FIRST_DAY, random);
                if (random.nextInt(10) == 0) {
                    bank.row(key, FIRST_DAY, amount(random).add(amount(random)));
                } else {
                    bank.row(key, FIRST_DAY, total.subtract(BigDecimal.valueOf(random.nextInt(5, 26))));
                    truth.add(LongStream.concat(LongStream.range(invoice, invoice + count), LongStream.of(payment))
                            .boxed()
                            .toList());
                }
                invoice += count + others;
            }
            Reconciliation result = Reconciliation.of(
                    ledger.build(), bank.build(), BY_KEY.andSubsets("Amount", 4, Tolerance.amount(25)));
            for (long id = invoice; id <= payment; id++) {
                List<Long> rows = result.rowsOfMatch(result.row(id).matchId().orElse(0));
                matched += truth.contains(rows) ? 1 : 0;
                wrong += rows.isEmpty() || truth.contains(rows) ? 0 : 1;
            }
            sets += truth.size();
            suggested += (int) result.suggestions().stream()
                    .map(Suggestion::ids)
                    .filter(truth::contains)
                    .count();
        }
        Results.row(customers, others, sets, matched, suggested, wrong);
    }

    private static String shareMatched(List<Table> tables, MatchSpec spec) {
        Overview.Counts payments =
                Reconciliation.of(tables.get(0), tables.get(1), spec).overview().source2();
        return String.format(
                Locale.ROOT,
                "%.2f%%",
                100.0 * payments.reconciled() / tables.get(1).rowCount());
    }

    static void memos() throws Exception {
        Results.header("Suggestions for 100k Open rows a side", "Time, cold");
        for (int words : List.of(40, 4)) {
            List<Table> tables = tables(100_000, (ledger, bank, key, day, random) -> {
                // A few of the 50,000 words are far more common than the rest, as in any language.
                List<String> memo = Stream.generate(() -> word((int) Math.pow(50_000, random.nextDouble())))
                        .limit(words)
                        .collect(Collectors.toList());
                BigDecimal amount = post(1, ledger, String.join(" ", memo) + " " + key, day, random);
                Collections.shuffle(memo, random);
                bank.row(key + " " + String.join(" ", memo), day.plusDays(1), amount.subtract(BigDecimal.ONE));
            });
            Reconciliation result = Reconciliation.of(tables.get(0), tables.get(1), BY_KEY.and("Amount"));
            Results.row(
                    words + "-word memos",
                    Timing.once(() -> result.suggestions().size()));
        }
    }

    private static String word(int number) {
        Random letters = new Random(number * 0x9E3779B97F4A7C15L);
        return letters.ints(4 + number % 6, 'a', 'z' + 1)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
    }

    private static List<Table> tables(int events, Event event) {
        Random random = new Random(20);
        Table.Builder ledger = emptyTable();
        Table.Builder bank = emptyTable();
        for (int i = 0; i < events; i++) {
            event.add(ledger, bank, "INV-" + (100_000 + i), FIRST_DAY.plusDays(random.nextInt(365)), random);
        }
        return Stream.of(ledger.build(), bank.build())
                .<Table>map(table -> ColumnTable.of(table).take(Invoices.shuffled(table.rowCount(), 20)))
                .toList();
    }

    private static Table.Builder emptyTable() {
        return Table.builder()
                .column("Key", ColumnType.TEXT)
                .column("Day", ColumnType.DATE)
                .column("Amount", ColumnType.NUMBER);
    }

    /** Adds so many rows, and returns their total. */
    private static BigDecimal post(int rows, Table.Builder table, String key, LocalDate day, Random random) {
        BigDecimal total = BigDecimal.ZERO;
        for (int i = 0; i < rows; i++) {
            BigDecimal amount = amount(random);
            table.row(key, day, amount);
            total = total.add(amount);
        }
        return total;
    }

    private static BigDecimal amount(Random random) {
        return BigDecimal.valueOf(random.nextInt(5_000, 200_000), 2);
    }
}
