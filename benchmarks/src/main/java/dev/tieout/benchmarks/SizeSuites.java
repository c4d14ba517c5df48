package dev.tieout.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.tieout.file.TableFile;
import dev.tieout.match.MatchSpec;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.table.Table;
import dev.tieout.table.internal.text.Wording;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The smallest inputs, the largest, and the growth between them. */
final class SizeSuites {
    private record Invoice(String number, BigDecimal amount) {
        /** BigDecimal.equals would tell 1.5 from 1.50. */
        Invoice key() {
            return new Invoice(number, amount.stripTrailingZeros());
        }
    }

    private SizeSuites() {}

    static void small() throws Exception {
        Invoices invoices = Invoices.of(100, 10);
        List<Invoice> left = objects(invoices.left());
        List<Invoice> right = objects(invoices.right());
        Timing tieout = Timing.of(
                () -> invoices.reconcile(Invoices.EXACT).overview().source1().reconciled());
        Timing hashMap = Timing.of(() -> hashMapPairs(left, right)).agreeing(tieout, 0);
        Results.header("Work", "Tieout", "HashMap over row objects", "Speed");
        Results.row("exact, 100 rows a side", tieout, hashMap, Results.atLeast(hashMap.over(tieout), 1));
    }

    private static List<Invoice> objects(Table table) {
        return IntStream.range(0, table.rowCount())
                .mapToObj(table::row)
                .map(row -> new Invoice(
                        requireNonNull(row.text("InvoiceNumber")), requireNonNull(row.number("GrossAmount"))))
                .toList();
    }

    /** What one would write by hand: a queue of rows for each key. */
    private static long hashMapPairs(List<Invoice> left, List<Invoice> right) {
        Map<Invoice, ArrayDeque<Integer>> waiting = new HashMap<>();
        for (int row = 0; row < right.size(); row++) {
            waiting.computeIfAbsent(right.get(row).key(), key -> new ArrayDeque<>())
                    .add(row);
        }
        int[] partners = new int[left.size()];
        long pairs = 0;
        for (int row = 0; row < left.size(); row++) {
            ArrayDeque<Integer> rows = waiting.get(left.get(row).key());
            partners[row] = rows == null || rows.isEmpty() ? -1 : rows.remove();
            pairs += partners[row] >= 0 ? 1 : 0;
        }
        return pairs;
    }

    static void growth() throws Exception {
        Results.header("Work", "100k", "1M", "10M", "100k to 1M", "1M to 10M");
        for (MatchSpec spec : List.of(Invoices.EXACT, Invoices.TOLERANCE)) {
            List<Timing> timings = new ArrayList<>();
            for (int rows = 100_000; rows <= 10_000_000; rows *= 10) {
                Invoices invoices = Invoices.of(rows, rows / 100);
                timings.add(Timing.of(() -> invoices.reconcile(spec).overview().reconciled()));
            }
            Results.row(
                    name(spec),
                    timings.get(0),
                    timings.get(1),
                    timings.get(2),
                    Results.atMost(timings.get(1).over(timings.get(0)), 13),
                    Results.atMost(timings.get(2).over(timings.get(1)), 13));
        }
    }

    static void heap() throws Exception {
        Path folder = Invoices.files(10_000_000, 100_000);
        Results.header(
                "10M rows a side in a " + (Runtime.getRuntime().maxMemory() >> 20) + " MB heap",
                "Time, cold, from CSV",
                "Pairs");
        for (MatchSpec spec : List.of(Invoices.EXACT, Invoices.TOLERANCE)) {
            Timing timing = Timing.once(() -> {
                List<Table> tables = TableFile.readAll(folder.resolve("left.csv"), folder.resolve("right.csv"));
                return Reconciliation.of(tables.get(0), tables.get(1), spec)
                        .overview()
                        .source1()
                        .reconciled();
            });
            Results.row(name(spec), timing, Wording.count(timing.answer()));
        }
    }

    private static String name(MatchSpec spec) {
        return spec.equals(Invoices.EXACT) ? "exact" : "tolerance";
    }
}
