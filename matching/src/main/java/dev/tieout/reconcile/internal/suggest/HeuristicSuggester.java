package dev.tieout.reconcile.internal.suggest;

import dev.tieout.reconcile.Suggester;
import dev.tieout.reconcile.Suggestion;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/** Scores likely sets and pairs, and keeps each row's best few. */
public final class HeuristicSuggester implements Suggester {
    /** Work on rows is cut into so many parts, each with buffers of its own. */
    static final int PARTS = 16;

    private static final int PER_ROW = 3;

    /** A pair with a lower score is offered only as the best that one of its rows has. */
    private static final double LOWEST_ALTERNATIVE = 0.05;

    private static final long BYTES_PER_SUGGESTION = 400;

    @Override
    public List<Suggestion> suggest(OpenRows rows) {
        if (rows.source1().rowCount() == 0 || rows.source2().rowCount() == 0) {
            return List.of();
        }
        Job job = Job.start(rows.options());
        OpenItems open = new OpenItems(rows);
        Vocabulary vocabulary = new Vocabulary(open, job);
        float[] lengths = lengths(vocabulary, job);
        List<NamedSets.NamedSet> sets = new ArrayList<>();
        long[] pairs = Heap.guard(() -> {
            ClueIndex index = new ClueIndex(open, vocabulary, job);
            sets.addAll(NamedSets.of(open, vocabulary, index, job));
            return Neighbours.of(open, index, lengths, job);
        });
        Heap.reserve(8L * pairs.length);
        return choose(sets, pairs, new PairScorer(open, vocabulary, lengths, pairs, job), open.count, job);
    }

    /** Returns the length of each row's vector of words. */
    private static float[] lengths(Vocabulary vocabulary, Job job) {
        float[] lengths = new float[vocabulary.ofItem.length];
        job.parallel(PARTS, 64L * lengths.length, part -> {
            TextComparer comparer = new TextComparer(vocabulary);
            forEachInPart(part, lengths.length, job, item -> {
                comparer.hold(item);
                lengths[item] = (float) Math.sqrt(comparer.product(item));
            });
        });
        return lengths;
    }

    private static List<Suggestion> choose(
            List<NamedSets.NamedSet> sets, long[] pairs, PairScorer scorer, int itemCount, Job job) {
        List<Suggestion> suggestions = new ArrayList<>();
        int[] offered = Heap.ints(itemCount);
        double[] inSet = new double[itemCount];
        for (NamedSets.NamedSet set : sets) {
            suggestions.add(set.suggestion());
            for (int item : set.items()) {
                offered[item]++;
                inSet[item] = Math.max(inSet[item], set.suggestion().score());
            }
        }
        // Each entry has the score's bits above the pair's place from the end, and so sorts by both.
        long[] ranking = Rows.matching(pairs.length, scorer::isWorthOffering, job).stream()
                .mapToLong(i -> {
                    double free = 1 - Math.max(inSet[Neighbours.leftOf(pairs[i])], inSet[Neighbours.rightOf(pairs[i])]);
                    return (long) Float.floatToIntBits((float) Math.min(1, scorer.scores[i] * free)) << 32
                            | (pairs.length - i);
                })
                .sorted()
                .toArray();
        for (int place = ranking.length - 1; place >= 0; place--) {
            if (place % 1024 == 0) {
                job.checkpoint();
            }
            int i = pairs.length - (int) ranking[place];
            double score = Float.intBitsToFloat((int) (ranking[place] >>> 32));
            int left = Neighbours.leftOf(pairs[i]);
            int right = Neighbours.rightOf(pairs[i]);
            if (Math.max(offered[left], offered[right]) < PER_ROW
                    && (score >= LOWEST_ALTERNATIVE || Math.min(offered[left], offered[right]) == 0)) {
                offered[left]++;
                offered[right]++;
                Heap.reserve(BYTES_PER_SUGGESTION);
                suggestions.add(scorer.suggestion(i, score));
            }
        }
        return suggestions;
    }

    /** Visits one of the {@link #PARTS} of so many items, and minds the deadline. */
    static void forEachInPart(int part, int count, Job job, IntConsumer task) {
        for (int item = (int) ((long) count * part / PARTS); item < (long) count * (part + 1) / PARTS; item++) {
            if (item % 256 == 0) {
                job.checkpoint();
            }
            task.accept(item);
        }
    }

    @Override
    public String toString() {
        return "Suggester.builtIn()";
    }
}
