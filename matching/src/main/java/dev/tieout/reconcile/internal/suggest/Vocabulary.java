package dev.tieout.reconcile.internal.suggest;

import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The words of the Open rows, and how rare each of them and each of their three-letter pieces is in this data. */
final class Vocabulary {
    /** A row keeps its most telling words only, so that a long memo costs no more than a middling one. */
    private static final int MOST_WORDS = 24;

    /** The words of a text longer than this share the weight of so many. */
    private static final double ORDINARY_LENGTH = 12;

    private static final float WEIGHT_OUTSIDE_SPEC = 0.6f;
    private static final long BYTES_PER_WORD = 320;

    /** One distinct word. */
    static final class Word {
        final String text;
        final boolean isReference;

        /** Its place among the words, in the order of the items. */
        int number = -1;

        /** The rows that have it, in each source. */
        final int[] rows = new int[2];

        /** The word itself and its pieces, as places in a vector. */
        int[] features = {};

        private Word(String text) {
            this.text = text;
            this.isReference = text.length() > 1 && TextWords.hasDigit(text);
        }
    }

    final List<Word> words = new ArrayList<>();
    final Word[][] ofItem;
    final float[][] weights;

    /** Each feature's weight, which grows with its rarity. */
    final float[] rarities;

    private final Map<String, Word> byText = new ConcurrentHashMap<>();
    private final double rowCount;

    Vocabulary(OpenItems items, Job job) {
        rowCount = items.count + OpenItems.UNSEEN_ROWS;
        ofItem = new Word[items.count][];
        weights = new float[items.count][];
        job.parallel(
                HeuristicSuggester.PARTS,
                64L * items.count,
                part -> HeuristicSuggester.forEachInPart(part, items.count, job, item -> read(items, item)));
        for (int item = 0; item < items.count; item++) {
            for (Word word : ofItem[item]) {
                if (word.number < 0) {
                    word.number = words.size();
                    words.add(word);
                }
                word.rows[items.sideOf(item)]++;
            }
        }
        rarities = weighFeatures(job);
        job.blocks(items.count, (from, to) -> IntStream.range(from, to).forEach(this::keepMostTelling));
    }

    private void read(OpenItems items, int item) {
        SideColumns columns = items.sides.get(items.sideOf(item));
        Map<String, Float> found = new LinkedHashMap<>();
        columns.keys().forEach(column -> read(column.text(items.rows[item]), 1, found));
        columns.otherTexts().forEach(column -> read(column.text(items.rows[item]), WEIGHT_OUTSIDE_SPEC, found));
        Heap.reserve(40 + 8L * found.size());
        ofItem[item] = new Word[found.size()];
        weights[item] = new float[found.size()];
        int place = 0;
        for (Map.Entry<String, Float> word : found.entrySet()) {
            // Looking first takes no lock.
            Word known = byText.get(word.getKey());
            ofItem[item][place] = known != null ? known : byText.computeIfAbsent(word.getKey(), Vocabulary::newWord);
            weights[item][place++] = word.getValue();
        }
    }

    private static void read(@Nullable String text, float weightOfColumn, Map<String, Float> found) {
        List<String> texts = text == null ? List.of() : TextWords.of(text);
        Float weight = weightOfColumn * (float) Math.sqrt(Math.min(1, ORDINARY_LENGTH / texts.size()));
        texts.forEach(word -> found.merge(word, weight, Math::max));
    }

    private static Word newWord(String text) {
        Heap.reserve(BYTES_PER_WORD);
        return new Word(text);
    }

    private float[] weighFeatures(Job job) {
        Map<String, Integer> pieces = new HashMap<>();
        for (Word word : words) {
            if (word.number % Job.BLOCK == 0) {
                job.checkpoint();
            }
            String padded = " " + word.text + " ";
            word.features = new int[word.text.length() + 1];
            word.features[0] = word.number;
            for (int i = 1; i < word.features.length; i++) {
                word.features[i] =
                        words.size() + pieces.computeIfAbsent(padded.substring(i - 1, i + 2), piece -> pieces.size());
            }
        }
        int[] rows = Heap.ints(words.size() + pieces.size());
        words.forEach(
                word -> Arrays.stream(word.features).forEach(feature -> rows[feature] += word.rows[0] + word.rows[1]));
        float[] found = new float[rows.length];
        for (int feature = 0; feature < found.length; feature++) {
            found[feature] = (float) rarity(rows[feature]);
        }
        return found;
    }

    private double rarity(int rows) {
        return StrictMath.log(1 + rowCount / rows);
    }

    private void keepMostTelling(int item) {
        Word[] all = ofItem[item];
        float[] own = weights[item];
        if (all.length > MOST_WORDS) {
            double[] worth = IntStream.range(0, all.length)
                    .mapToDouble(i -> own[i] * rarities[all[i].number] * (all[i].isReference ? 2 : 1))
                    .toArray();
            int[] order = IntStream.range(0, all.length).toArray();
            Rows.sort(order, 0, order.length, (a, b) -> Double.compare(worth[b], worth[a]));
            ofItem[item] = new Word[MOST_WORDS];
            weights[item] = new float[MOST_WORDS];
            for (int i = 0; i < MOST_WORDS; i++) {
                ofItem[item][i] = all[order[i]];
                weights[item][i] = own[order[i]];
            }
        }
    }
}
