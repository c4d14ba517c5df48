package dev.tieout.reconcile.internal.suggest;

import static java.util.Objects.requireNonNull;

import dev.tieout.reconcile.Suggestion;
import dev.tieout.reconcile.internal.suggest.Vocabulary.Word;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds a row whose references lead to several rows that add up to it: a payment for two invoices, or an invoice paid in parts. */
final class NamedSets {
    private static final int SHORTEST_REFERENCE = 3;
    private static final int MOST_ROWS_PER_REFERENCE = 6;
    private static final double SCORE_IF_EQUAL = 0.99;
    private static final double SCORE_IF_NEAR = 0.85;

    /** A fee is up to one part in this many. */
    private static final BigDecimal PARTS = BigDecimal.valueOf(20);

    /** A suggestion, and the items that it names. */
    record NamedSet(Suggestion suggestion, int[] items) {}

    private NamedSets() {}

    /** Sets that want the same row share the score. */
    static List<NamedSet> of(OpenItems open, Vocabulary vocabulary, ClueIndex index, Job job) {
        List<NamedSet> sets = new ArrayList<>();
        int[] claims = Heap.ints(open.count);
        for (int item = 0; item < open.count; item++) {
            if (item % 1024 == 0) {
                job.checkpoint();
            }
            // A number that several rows share may be a date or an account, so first it is tried without those.
            NamedSet set = namedBy(item, 1, open, vocabulary, index);
            set = set != null ? set : namedBy(item, MOST_ROWS_PER_REFERENCE, open, vocabulary, index);
            if (set != null) {
                sets.add(set);
                Arrays.stream(set.items).forEach(member -> claims[member]++);
            }
        }
        return sets.stream()
                .map(set -> {
                    Suggestion whole = set.suggestion;
                    int rivals = Arrays.stream(set.items)
                            .map(member -> claims[member])
                            .max()
                            .orElseThrow();
                    return new NamedSet(
                            new Suggestion(
                                    whole.source1Id(),
                                    whole.source2Id(),
                                    whole.score() / rivals,
                                    whole.evidence(),
                                    whole.moreIds(),
                                    false),
                            set.items);
                })
                .toList();
    }

    private static @Nullable NamedSet namedBy(
            int item, int mostRows, OpenItems open, Vocabulary vocabulary, ClueIndex index) {
        int other = 1 - open.sideOf(item);
        BigDecimal amount = open.amounts[item];
        SortedMap<Integer, String> named = new TreeMap<>();
        for (Word word : vocabulary.ofItem[item]) {
            if (word.isReference
                    && word.text.length() >= SHORTEST_REFERENCE
                    && word.rows[other] <= mostRows
                    && word.rows[1 - other] <= MOST_ROWS_PER_REFERENCE) {
                int start = index.start(word.number, other);
                Arrays.stream(index.items, start, start + index.count(word.number, other))
                        .forEach(member -> named.putIfAbsent(member, word.text));
            }
        }
        if (amount == null
                || named.size() < 2
                || named.keySet().stream()
                        .anyMatch(member -> open.amounts[member] == null || open.differInCurrency(item, member))) {
            return null;
        }
        BigDecimal gap = named.keySet().stream()
                .map(member -> requireNonNull(open.amounts[member]))
                .reduce(amount, BigDecimal::subtract)
                .abs();
        boolean oneIsNearer = named.keySet().stream()
                .anyMatch(member -> amount.subtract(requireNonNull(open.amounts[member]))
                                .abs()
                                .compareTo(gap)
                        < 0);
        if (oneIsNearer || gap.multiply(PARTS).compareTo(amount.abs()) > 0) {
            return null;
        }
        int[] items = IntStream.concat(
                        IntStream.of(item), named.keySet().stream().mapToInt(Integer::intValue))
                .sorted()
                .toArray();
        List<String> evidence = List.of(
                gap.signum() == 0 ? "the totals are the same" : "totals " + gap.toPlainString() + " apart",
                "row " + open.id(item) + " and the others mention " + String.join(", ", new TreeSet<>(named.values())));
        List<List<Long>> ids = IntStream.of(0, 1)
                .mapToObj(side -> Arrays.stream(items)
                        .filter(member -> open.sideOf(member) == side)
                        .mapToObj(open::id)
                        .sorted()
                        .toList())
                .toList();
        return new NamedSet(
                Suggestion.ofSet(ids.get(0), ids.get(1), gap.signum() == 0 ? SCORE_IF_EQUAL : SCORE_IF_NEAR, evidence),
                items);
    }
}
