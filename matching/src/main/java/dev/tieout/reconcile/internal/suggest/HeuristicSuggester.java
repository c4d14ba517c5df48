package dev.tieout.reconcile.internal.suggest;

import dev.tieout.reconcile.Suggester;
import dev.tieout.reconcile.Suggestion;
import dev.tieout.reconcile.internal.RoleInference;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.RowOrder;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Scores likely pairs, and keeps each row's best few. */
public final class HeuristicSuggester implements Suggester {
    private static final int PER_ROW = 3;
    private static final double LOWEST_SCORE = 0.25;
    private static final long BYTES_PER_SUGGESTION = 96;
    private static final long BYTES_PER_PHRASE = 88;

    @Override
    public List<Suggestion> suggest(OpenRows rows) {
        Job job = Job.start(rows.options());
        int leftCount = rows.source1().rowCount();
        ColumnTable source1 = ColumnTable.of(rows.source1());
        ColumnTable source2 = ColumnTable.of(rows.source2());
        RoleInference inference = new RoleInference(source1, source2, rows.spec());
        SideColumns left = SideColumns.of(source1, 0, rows.spec(), inference);
        SideColumns right = SideColumns.of(source2, 1, rows.spec(), inference);
        // Equally good pairs go to the rows that sort first by their cells, so that row order changes nothing.
        int[] leftRows = byCells(rows.source1());
        int[] rightRows = byCells(rows.source2());
        Profile[] items = new Profile[leftCount + rows.source2().rowCount()];
        inParallel(
                items.length,
                job,
                item -> items[item] = item < leftCount
                        ? Profile.of(left, leftRows[item])
                        : Profile.of(right, rightRows[item - leftCount]));
        List<Profile> profiles = List.of(items);
        PairScorer scorer = new PairScorer(profiles);
        long[] pairs = Heap.guard(() -> Neighbours.of(profiles, leftCount, job));
        Heap.reserve(16L * pairs.length);
        double[] scores = new double[pairs.length];
        inParallel(
                pairs.length,
                job,
                i -> scores[i] = scorer.score(items[leftOf(pairs[i])], items[rightOf(pairs[i])], phrase -> {}));

        int[] bestFirst = Rows.where(pairs.length, i -> scores[i] >= LOWEST_SCORE);
        Rows.sort(bestFirst, 0, bestFirst.length, (i, j) -> Double.compare(scores[j], scores[i]));
        int[] offered = new int[items.length];
        List<Suggestion> suggestions = new ArrayList<>();
        for (int i : bestFirst) {
            int a = leftOf(pairs[i]);
            int b = rightOf(pairs[i]);
            if (offered[a] < PER_ROW && offered[b] < PER_ROW) {
                offered[a]++;
                offered[b]++;
                List<String> evidence = new ArrayList<>();
                double score = scorer.score(items[a], items[b], phrase -> evidence.add(phrase.get()));
                Heap.reserve(BYTES_PER_SUGGESTION + BYTES_PER_PHRASE * evidence.size());
                suggestions.add(new Suggestion(
                        rows.source1Ids().get(leftRows[a]),
                        rows.source2Ids().get(rightRows[b - leftCount]),
                        score,
                        evidence));
            }
        }
        return suggestions;
    }

    private static int[] byCells(Table table) {
        return RowOrder.ascending(ColumnTable.of(table).columns()).sorted(table.rowCount());
    }

    private static void inParallel(int count, Job job, IntConsumer task) {
        int chunk = 2048;
        job.parallel(
                (count + chunk - 1) / chunk,
                i -> IntStream.range(i * chunk, Math.min(count, (i + 1) * chunk))
                        .forEach(task));
    }

    private static int leftOf(long pair) {
        return (int) (pair >>> 32);
    }

    private static int rightOf(long pair) {
        return (int) pair;
    }

    @Override
    public String toString() {
        return "Suggester.builtIn()";
    }
}
