package dev.tieout.reconcile;

import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.spec.Require;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Open rows that may belong together, usually two. It matches nothing until {@link Reconciliation#accept} takes it.
 *
 * @param source1Id a row of source1
 * @param source2Id a row of source2
 * @param score from 0 to 1; the built-in suggester's is an estimate of the chance that it is right
 * @param evidence what speaks for and against it, a phrase each
 * @param moreIds the further rows of a set, of either source
 * @param isPartial whether one side pays only a part, so that accepting it leaves the remainder Open
 */
public record Suggestion(
        long source1Id, long source2Id, double score, List<String> evidence, List<Long> moreIds, boolean isPartial) {
    /** Refuses a score outside 0 to 1. */
    public Suggestion {
        Require.that(score >= 0 && score <= 1, "A suggestion's score runs from 0 to 1.");
        evidence = List.copyOf(evidence);
        moreIds = List.copyOf(moreIds);
    }

    /** Suggests a pair. */
    public Suggestion(long source1Id, long source2Id, double score, List<String> evidence) {
        this(source1Id, source2Id, score, evidence, List.of(), false);
    }

    /**
     * Suggests a set.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} unless it has a row of each source
     */
    public static Suggestion ofSet(List<Long> source1Ids, List<Long> source2Ids, double score, List<String> evidence) {
        Require.that(!source1Ids.isEmpty() && !source2Ids.isEmpty(), "A suggestion needs a row of each source.");
        return new Suggestion(
                source1Ids.get(0),
                source2Ids.get(0),
                score,
                evidence,
                Lists.plus(source1Ids.subList(1, source1Ids.size()), source2Ids.subList(1, source2Ids.size())),
                false);
    }

    /** Returns all of its rows, in ascending order. */
    public List<Long> ids() {
        return Stream.concat(Stream.of(source1Id, source2Id), moreIds.stream())
                .sorted()
                .toList();
    }

    @Override
    public String toString() {
        List<String> ids = (moreIds.isEmpty() ? List.of(source1Id, source2Id) : ids())
                .stream().map(String::valueOf).toList();
        return String.format(
                Locale.ROOT,
                "Rows %s and %s%s, score %.2f: %s",
                String.join(", ", ids.subList(0, ids.size() - 1)),
                ids.get(ids.size() - 1),
                isPartial ? " in part" : "",
                score,
                String.join("; ", evidence));
    }
}
