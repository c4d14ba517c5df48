package dev.tieout.reconcile.internal.suggest;

import static java.util.Objects.requireNonNull;

import dev.tieout.table.internal.text.Wording;
import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.text.similarity.JaroWinklerSimilarity;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Weighs what speaks for and against two rows. The weights are judgement, not fitted to data. */
final class PairScorer {
    private static final double SCEPTICISM = -4;
    private static final double SIMILAR_WORDS = 0.9;
    private static final JaroWinklerSimilarity SIMILARITY = new JaroWinklerSimilarity();
    private static final LevenshteinDistance ONE_EDIT = new LevenshteinDistance(1);

    /** Receives the evidence, whose wording is only worked out for the pairs that are kept. */
    interface Notes {
        void add(Supplier<String> phrase);
    }

    private final Map<String, Integer> rowsWithToken = new HashMap<>();
    private final double logOfRows;

    PairScorer(List<Profile> profiles) {
        for (Profile profile : profiles) {
            profile.references().forEach(token -> rowsWithToken.merge(token, 1, Integer::sum));
            profile.words().forEach(token -> rowsWithToken.merge(token, 1, Integer::sum));
        }
        logOfRows = Math.log(Math.max(20, profiles.size()));
    }

    /** Returns a score between 0 and 1. */
    double score(Profile a, Profile b, Notes notes) {
        double weight =
                SCEPTICISM + amounts(a, b, notes) + references(a, b, notes) + words(a, b, notes) + dates(a, b, notes);
        if (a.currency() != null && b.currency() != null && !a.currency().equals(b.currency())) {
            notes.add(() -> "but the currencies are " + a.currency() + " and " + b.currency());
            weight -= 4;
        }
        return 1 / (1 + Math.exp(-weight));
    }

    private static double amounts(Profile a, Profile b, Notes notes) {
        BigDecimal first = a.amount();
        BigDecimal second = b.amount();
        if (first == null || second == null) {
            return 1;
        }
        if (first.abs().compareTo(second.abs()) == 0) {
            boolean flipped = first.signum() != second.signum();
            notes.add(() -> flipped ? "the same amount with the sign flipped" : "the same amount");
            return flipped ? 3 : 3.5;
        }
        BigDecimal gap = first.subtract(second).abs();
        if (first.signum() == second.signum() && differBySwap(requireNonNull(a.digits()), requireNonNull(b.digits()))) {
            notes.add(() -> "two digits swapped in " + first.toPlainString() + " and " + second.toPlainString());
            return 2.8;
        }
        double share = gap.doubleValue() / first.abs().max(second.abs()).doubleValue();
        notes.add(() -> (share > 0.1 ? "but " : "") + "amounts " + gap.toPlainString() + " apart");
        return Math.max(-1, 2 - Math.log10(1 + 1000 * share));
    }

    private double references(Profile a, Profile b, Notes notes) {
        double best = 0;
        Supplier<String> phrase = null;
        for (String first : a.references()) {
            for (String second : b.references()) {
                boolean same = first.equals(second);
                boolean swapped = !same && first.length() > 3 && differBySwap(first, second);
                // Consecutive numbers are one edit apart too, so a mere typo says little.
                double weight = same
                        ? 5 * Math.pow(rarity(first), 2)
                        : swapped
                                ? 3 * rarity(first)
                                : first.length() > 4 && ONE_EDIT.apply(first, second) >= 0 ? 1.2 * rarity(first) : 0;
                if (weight > best) {
                    best = weight;
                    phrase = () -> same
                            ? "both mention " + first
                            : (swapped ? "two digits swapped in " : "one character differs in ") + first + " and "
                                    + second;
                }
            }
        }
        if (phrase != null) {
            notes.add(phrase);
        }
        return best;
    }

    private double words(Profile a, Profile b, Notes notes) {
        double weight = 0;
        List<String> shared = new ArrayList<>(0);
        for (String first : a.words()) {
            for (String second : b.words()) {
                if (first.charAt(0) == second.charAt(0)
                        && (first.equals(second) || SIMILARITY.apply(first, second) >= SIMILAR_WORDS)) {
                    weight += 1.6 * Math.min(rarity(first), rarity(second)) * (first.equals(second) ? 1 : 0.8);
                    shared.add(first.equals(second) ? first : first + "/" + second);
                    break;
                }
            }
        }
        if (!shared.isEmpty()) {
            notes.add(() -> "similar text: " + String.join(" ", shared));
        }
        return Math.min(3, weight);
    }

    private static double dates(Profile a, Profile b, Notes notes) {
        if (a.date() == null || b.date() == null) {
            return 0.5;
        }
        long days = Math.abs(ChronoUnit.DAYS.between(a.date(), b.date()));
        notes.add(() -> days == 0 ? "the same day" : (days > 30 ? "but " : "") + Wording.count(days, "day") + " apart");
        return Math.max(-2, 1.2 - 0.9 * Math.log1p(days / 5.0));
    }

    /** Returns 1 for a token that only two rows have, falling towards 0 for one that all have. */
    private double rarity(String token) {
        return 1 - Math.log(Math.max(1, rowsWithToken.getOrDefault(token, 0) / 2.0)) / logOfRows;
    }

    private static boolean differBySwap(String a, String b) {
        if (a.length() != b.length()) {
            return false;
        }
        int at = 0;
        while (at < a.length() - 1 && a.charAt(at) == b.charAt(at)) {
            at++;
        }
        return at < a.length() - 1
                && a.charAt(at) == b.charAt(at + 1)
                && a.charAt(at + 1) == b.charAt(at)
                && a.regionMatches(at + 2, b, at + 2, a.length() - at - 2);
    }
}
