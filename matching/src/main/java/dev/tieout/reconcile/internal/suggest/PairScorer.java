package dev.tieout.reconcile.internal.suggest;

import static java.util.Objects.requireNonNull;

import dev.tieout.reconcile.Suggestion;
import dev.tieout.reconcile.internal.suggest.TextComparer.SharedReference;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives each pair the chance that it is right: the chance that it beats its rivals, times the chance that what its rows have
 * in common is no coincidence. The constants are judgement, and all rarities come from the rows at hand.
 */
final class PairScorer {
    /** Texts with nothing in common lower the log odds by this much, and the odds are even at this similarity. */
    private static final double COST_OF_STRANGE_TEXTS = 2;

    private static final double EVEN_SIMILARITY = 0.5;

    /** What the rest of the text can add to a reference's log odds. */
    private static final double TEXT_BESIDE_REFERENCE = 4;

    private static final double LEAST_SIMILARITY = 0.15;
    private static final double LEAST_LOG_ODDS = -7;
    private static final double MOST_LOG_ODDS = 25;
    private static final double TELLING_REFERENCE = -4;

    /** The log odds of texts are sorted into bands one wide, on either side of even. */
    private static final int BANDS = 24;

    /** The part of its log odds above its band's ceiling that a pair keeps, so that more alike is still better. */
    private static final double KEPT_ABOVE_CEILING = 0.2;

    final float[] scores;

    private final OpenItems open;
    private final long[] pairs;
    private final FigureEvidence figures;
    private final Vocabulary vocabulary;

    /** NaN where a row has no text. */
    private final float[] similarities;

    private final float[] referenceOdds;

    /** The log odds that the texts give by themselves. */
    private final float[] textOdds;

    private final double logOfRows;

    PairScorer(OpenItems open, Vocabulary vocabulary, float[] lengths, long[] pairs, Job job) {
        this.open = open;
        this.pairs = pairs;
        Heap.reserve(28L * pairs.length);
        figures = new FigureEvidence(open, pairs.length);
        this.vocabulary = vocabulary;
        similarities = new float[pairs.length];
        referenceOdds = new float[pairs.length];
        textOdds = new float[pairs.length];
        logOfRows = StrictMath.log((open.count + OpenItems.UNSEEN_ROWS) / 2.0);
        job.parallel(HeuristicSuggester.PARTS, 16L * pairs.length, part -> {
            TextComparer own = new TextComparer(vocabulary);
            HeuristicSuggester.forEachInPart(part, open.leftCount, job, left -> measure(left, own, lengths));
        });
        figures.learn(scores(job));
        scores = scores(job);
    }

    private void measure(int left, TextComparer texts, float[] lengths) {
        // No pair has a right item of 0, so neither is found.
        int from = -Arrays.binarySearch(pairs, (long) left << 32) - 1;
        int to = -Arrays.binarySearch(pairs, (long) (left + 1) << 32) - 1;
        figures.measure(left, pairs, from, to);
        texts.hold(left);
        List<Vocabulary.Word> references = TextComparer.referencesOf(vocabulary.ofItem[left]);
        for (int pair = from; pair < to; pair++) {
            int right = Neighbours.rightOf(pairs[pair]);
            similarities[pair] = (float) Math.min(1, texts.product(right) / lengths[left] / lengths[right]);
            SharedReference reference = TextComparer.bestReference(references, vocabulary.ofItem[right]);
            referenceOdds[pair] = reference == null ? Float.NEGATIVE_INFINITY : (float) reference.logOdds();
            textOdds[pair] = (float) oddsOfTexts(similarities[pair], referenceOdds[pair]);
        }
    }

    private float[] scores(Job job) {
        float[] odds = new float[pairs.length];
        job.blocks(
                pairs.length,
                (from, to) -> IntStream.range(from, to)
                        .forEach(pair -> odds[pair] = (float) odds(pair, Double.POSITIVE_INFINITY)));
        float[] chances = Rivals.chances(pairs, odds, open.count, job);
        double[] ceilings = ceilings(chances);
        job.blocks(
                pairs.length,
                (from, to) -> IntStream.range(from, to)
                        .forEach(pair -> chances[pair] *= (float) (1 - 1 / (1 + odds(pair, ceilings[bandOf(pair)])))));
        return chances;
    }

    /**
     * Returns the log odds that each band of likeness has earned. Where many pairs as similar lost to a rival, as a
     * customer's other invoices do, that similarity proves little.
     */
    private double[] ceilings(float[] chances) {
        double[] won = new double[BANDS];
        double[] all = new double[BANDS];
        for (int pair = 0; pair < pairs.length; pair++) {
            won[bandOf(pair)] += chances[pair];
            all[bandOf(pair)]++;
        }
        // Each band is pooled with those above it that did worse, and has at least what the one below has.
        double[] ceilings = new double[BANDS];
        for (int band = 0; band < BANDS; band++) {
            double least = Double.POSITIVE_INFINITY;
            double wins = 0;
            double count = 0;
            for (int above = band; above < BANDS; above++) {
                wins += won[above];
                count += all[above];
                least = count == 0 ? least : Math.min(least, StrictMath.log((wins + 2) / (count - wins + 1)));
            }
            ceilings[band] = band == 0 ? least : Math.max(least, ceilings[band - 1]);
        }
        return ceilings;
    }

    private int bandOf(int pair) {
        return (int) Math.max(0, Math.min(BANDS - 1, textOdds[pair] + BANDS / 2.0));
    }

    private double oddsOfTexts(double similarity, double ofReference) {
        return Double.isNaN(similarity)
                ? -logOfRows
                : StrictMath.log(exp((logOfRows + COST_OF_STRANGE_TEXTS) * (similarity / EVEN_SIMILARITY - 1))
                        + exp(ofReference + TEXT_BESIDE_REFERENCE * similarity));
    }

    private double odds(int pair, double ceiling) {
        return exp(textOdds[pair]
                - (1 - KEPT_ABOVE_CEILING) * Math.max(0, textOdds[pair] - ceiling)
                + figures.weight(pair));
    }

    private static double exp(double logOdds) {
        return StrictMath.exp(Math.min(MOST_LOG_ODDS, logOdds));
    }

    /** Tells whether more than a date speaks for a pair. Money in and money out need a reference in common. */
    boolean isWorthOffering(int pair) {
        boolean hasGround = referenceOdds[pair] > TELLING_REFERENCE
                || figures.amountsAreAlike(pair)
                || (similarities[pair] >= LEAST_SIMILARITY && !figures.amountsAreOpposed(pair));
        return hasGround && odds(pair, Double.POSITIVE_INFINITY) >= exp(LEAST_LOG_ODDS);
    }

    Suggestion suggestion(int pair, double score) {
        int left = Neighbours.leftOf(pairs[pair]);
        int right = Neighbours.rightOf(pairs[pair]);
        List<String> words = TextComparer.sharedWords(vocabulary.ofItem[left], vocabulary.ofItem[right]);
        boolean isPartial = figures.isPartPayment(pair, left, right);
        List<String> evidence = Stream.of(
                        figures.describeAmounts(pair, left, right),
                        referenceOdds[pair] > TELLING_REFERENCE
                                ? describe(requireNonNull(TextComparer.bestReference(
                                        TextComparer.referencesOf(vocabulary.ofItem[left]), vocabulary.ofItem[right])))
                                : "",
                        similarities[pair] >= LEAST_SIMILARITY
                                ? "similar text" + (words.isEmpty() ? "" : ": " + String.join(" ", words))
                                : "",
                        figures.describeDays(pair, left, right),
                        open.differInCurrency(left, right)
                                ? "but the currencies are " + open.currencies[left] + " and " + open.currencies[right]
                                : "")
                .filter(phrase -> !phrase.isEmpty())
                .toList();
        return new Suggestion(open.id(left), open.id(right), score, evidence, List.of(), isPartial);
    }

    private static String describe(SharedReference reference) {
        return reference.own().number == reference.other().number
                ? "both mention " + reference.own().text
                : "two digits swapped in " + reference.own().text + " and " + reference.other().text;
    }
}
