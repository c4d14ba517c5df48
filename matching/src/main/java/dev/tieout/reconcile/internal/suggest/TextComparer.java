package dev.tieout.reconcile.internal.suggest;

import dev.tieout.reconcile.internal.suggest.Vocabulary.Word;
import dev.tieout.table.internal.job.Heap;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares one row's words with those of others. It holds that row as a vector, so one thread uses one comparer. */
final class TextComparer {
    /** A reference of this length that two rows alone have makes them as likely to belong together as not. */
    private static final int EVEN_LENGTH = 4;

    private static final double ODDS_PER_CHARACTER = 1.5;
    private static final double BEST_ODDS = 3;
    private static final double COST_OF_SWAP = 4;

    /** The best reference that two rows have in common, or nearly, and the log odds that it gives by itself. */
    record SharedReference(Word own, Word other, double logOdds) {}

    private final Vocabulary vocabulary;
    private final float[] vector;

    private int item = -1;

    TextComparer(Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
        Heap.require(4L * vocabulary.rarities.length);
        this.vector = new float[vocabulary.rarities.length];
    }

    void hold(int newItem) {
        if (item >= 0) {
            for (Word word : vocabulary.ofItem[item]) {
                for (int feature : word.features) {
                    vector[feature] = 0;
                }
            }
        }
        item = newItem;

        for (int i = 0; i < vocabulary.ofItem[item].length; i++) {
            Word word = vocabulary.ofItem[item][i];
            for (int feature : word.features) {
                vector[feature] +=
                        vocabulary.weights[item][i] * vocabulary.rarities[feature] * vocabulary.rarities[feature];
            }
        }
    }

    /** Returns the dot product of the held row's vector and another's. */
    double product(int other) {
        Word[] words = vocabulary.ofItem[other];
        double product = 0;
        for (int i = 0; i < words.length; i++) {
            float sum = 0;
            for (int feature : words[i].features) {
                sum += vector[feature];
            }
            product += sum * vocabulary.weights[other][i];
        }
        return product;
    }

    /** Returns a row's words that are references. */
    static List<Word> referencesOf(Word[] words) {
        return Arrays.stream(words).filter(word -> word.isReference).toList();
    }

    /** The references are those of a row of source1. */
    static @Nullable SharedReference bestReference(List<Word> references, Word[] others) {
        SharedReference best = null;
        for (int i = 0; i < others.length && !references.isEmpty(); i++) {
            Word word = others[i];
            for (int j = 0; j < references.size() && word.isReference; j++) {
                Word own = references.get(j);
                boolean isSame = own.number == word.number;
                if (isSame || (own.text.length() >= EVEN_LENGTH && TextWords.differBySwap(own.text, word.text))) {
                    double logOdds = Math.min(BEST_ODDS, ODDS_PER_CHARACTER * (own.text.length() - EVEN_LENGTH))
                            - StrictMath.log((double) own.rows[0] * word.rows[1])
                            - (isSame ? 0 : COST_OF_SWAP);
                    best = best == null || logOdds > best.logOdds ? new SharedReference(own, word, logOdds) : best;
                }
            }
        }
        return best;
    }

    /** Returns the rarest few words that both rows have. */
    static List<String> sharedWords(Word[] words, Word[] others) {
        List<Word> own = Arrays.asList(words);
        return Arrays.stream(others)
                .filter(word -> !word.isReference && own.contains(word))
                .sorted(Comparator.comparingInt(word -> word.rows[0] + word.rows[1]))
                .limit(4)
                .map(word -> word.text)
                .toList();
    }
}
