package dev.tieout.reconcile.internal.suggest;

import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The words of the Open rows, and how rare each of them and each of their three-letter pieces is in this data. */
final class Vocabulary {
    /** A row keeps its most telling words only, so that a long memo costs no more than a middling one. */
    private static final int MOST_WORDS = 32;

    /** The words of a text longer than this share the weight of so many. */
    private static final double ORDINARY_LENGTH = 12;

    private static final float WEIGHT_OUTSIDE_SPEC = 0.6f;
    private static final long BYTES_PER_WORD = 320;

    /** One distinct word. */
    static final class Word {
        final String text;
        final int number;
        final boolean isReference;

        /** The rows that have it, in each source. */
        final int[] rows = new int[2];

        /** The word itself and its pieces, as places in a vector. */
        int[] features = {};

        private int lastItem = -1;
        private float weightInLastItem;

        private Word(String text, int number) {
            this.text = text;
            this.number = number;
            this.isReference = text.length() > 1 && TextWords.hasDigit(text);
        }
    }

    final List<Word> words = new ArrayList<>();
    final Word[][] ofItem;
    final float[][] weights;

    /** Each feature's weight, which grows with its rarity. */
    final float[] rarities;

    private final Map<String, Word> byText = new HashMap<>();
    private final double rowCount;

    Vocabulary(OpenItems items, Job job) {
        rowCount = items.count + OpenItems.UNSEEN_ROWS;
        ofItem = new Word[items.count][];
        weights = new float[items.count][];
        for (int item = 0; item < items.count; item++) {
            if (item % 1024 == 0) {
                job.checkpoint();
            }
            read(items, item);
        }
        rarities = weighFeatures(job);
        job.blocks(items.count, (from, to) -> IntStream.range(from, to).forEach(this::keepMostTelling));
    }

    private void read(OpenItems items, int item) {
        int side = items.sideOf(item);
        SideColumns columns = items.sides.get(side);
        List<Word> found = new ArrayList<>();
        columns.keys().forEach(column -> read(column.text(items.rows[item]), 1, item, found));
        columns.otherTexts().forEach(column -> read(column.text(items.rows[item]), WEIGHT_OUTSIDE_SPEC, item, found));
        Heap.reserve(40 + 8L * found.size());
        ofItem[item] = found.toArray(Word[]::new);
        weights[item] = new float[found.size()];
        for (int i = 0; i < found.size(); i++) {
            found.get(i).rows[side]++;
            weights[item][i] = found.get(i).weightInLastItem;
        }
    }

    private void read(@Nullable String text, float weightOfColumn, int item, List<Word> found) {
        List<String> texts = text == null ? List.of() : TextWords.of(text);
        float weight = weightOfColumn * (float) Math.sqrt(Math.min(1, ORDINARY_LENGTH / texts.size()));
        for (String spelling : texts) {
            Word word = byText.computeIfAbsent(spelling, this::add);
            if (word.lastItem != item) {
                word.lastItem = item;
                word.weightInLastItem = 0;
                found.add(word);
            }
            word.weightInLastItem = Math.max(weight, word.weightInLastItem);
        }
    }

    private Word add(String text) {
        Heap.reserve(BYTES_PER_WORD);
        words.add(new Word(text, words.size()));
        return words.get(words.size() - 1);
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

    double rarity(int rows) {
        return StrictMath.log(1 + rowCount / rows);
    }

    private void keepMostTelling(int item) {
        Word[] all = ofItem[item];
        float[] own = weights[item];
        if (all.length > MOST_WORDS) {
            IntToDoubleFunction worth = i -> own[i] * rarities[all[i].number] * (all[i].isReference ? 2 : 1);
            int[] order = IntStream.range(0, all.length).toArray();
            Rows.sort(order, 0, order.length, (a, b) -> Double.compare(worth.applyAsDouble(b), worth.applyAsDouble(a)));
            ofItem[item] = new Word[MOST_WORDS];
            weights[item] = new float[MOST_WORDS];
            for (int i = 0; i < MOST_WORDS; i++) {
                ofItem[item][i] = all[order[i]];
                weights[item][i] = own[order[i]];
            }
        }
    }
}
