package dev.tieout.match.internal;

import dev.tieout.match.Pass;
import dev.tieout.match.Reason;
import dev.tieout.match.Tolerance;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a pass of subsets comes to. Exact fits are sought first, and a tolerance sees only the rows that none of them touches. */
final class SubsetMatches {
    /** For each item, the first item of its match, or -1. */
    final int[] anchors;

    /** For each item, why the pass would say that it is Open, or null. */
    final @Nullable Reason[] reasons;

    /** Every sole fit, matched or not. */
    final List<Pairing.FittingSet> fits = new ArrayList<>();

    final Set<String> exhaustedKeys = new TreeSet<>();

    SubsetMatches(BoundPass pass, Pass.Mode.Subsets mode, Job job) {
        anchors = Rows.filled(pass.itemCount(), -1);
        Heap.reserve(4L * anchors.length);
        reasons = new Reason[anchors.length];
        BitSet usable = pass.usableItems();
        for (Tolerance tolerance : Stream.of(Tolerance.exact(), mode.amount().tolerance())
                .distinct()
                .toList()) {
            int[] items = Rows.where(anchors.length, item -> usable.get(item) && reasons[item] == null);
            Heap.step(() -> take(new SubsetSearch(pass.take(items, job), mode, tolerance, job), items));
        }
    }

    private void take(SubsetSearch search, int[] items) {
        exhaustedKeys.addAll(search.exhaustedKeys);
        for (int i = 0; i < items.length; i++) {
            reasons[items[i]] = search.exhaustedItems.get(i)
                    ? Reason.SEARCH_EXHAUSTED
                    : search.claims[i] > 0 ? Reason.AMBIGUOUS : null;
        }
        double[] shares = search.limit.falseShares(
                search.fits.stream().mapToDouble(SubsetSearch.Fit::chance).toArray());
        for (int i = 0; i < shares.length; i++) {
            int[] match = Rows.pick(items, search.fits.get(i).items());
            Arrays.sort(match);
            fits.add(new Pairing.FittingSet(match, shares[i]));
            boolean isMatched = ChanceLimit.allows(shares[i]);
            for (int item : match) {
                anchors[item] = isMatched ? match[0] : -1;
                reasons[item] = isMatched ? Reason.REOPENED : Reason.CHANCE;
            }
        }
    }
}
