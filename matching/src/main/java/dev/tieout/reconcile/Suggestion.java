package dev.tieout.reconcile;

import dev.tieout.table.internal.spec.Require;
import java.util.List;
import java.util.Locale;

/**
 * Two Open rows that may belong together. It matches nothing until {@link Reconciliation#accept} takes it.
 *
 * @param source1Id a row of source1
 * @param source2Id a row of source2
 * @param score from 0 to 1; it ranks suggestions, and is not a probability
 * @param evidence what speaks for and against the pair, a phrase each
 */
public record Suggestion(long source1Id, long source2Id, double score, List<String> evidence) {
    /** Refuses a score outside 0 to 1. */
    public Suggestion {
        Require.that(score >= 0 && score <= 1, "A suggestion's score runs from 0 to 1.");
        evidence = List.copyOf(evidence);
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "Rows %d and %d, score %.2f: %s",
                source1Id,
                source2Id,
                score,
                String.join("; ", evidence));
    }
}
