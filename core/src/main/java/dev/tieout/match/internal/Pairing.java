package dev.tieout.match.internal;

import dev.tieout.match.Condition;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Pass;
import dev.tieout.match.Reason;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The pairing engine's entry points. */
public final class Pairing {
    private static final Logger LOG = LoggerFactory.getLogger("dev.tieout.match");

    private Pairing() {}

    /** Runs each pass on the rows that the passes before it left. All are bound before the first one runs. */
    public static Matches match(ColumnTable left, ColumnTable right, MatchSpec spec, Job job) {
        return Heap.guard(job.options(), () -> {
            Heap.hold(left, right);
            return runPasses(left, right, spec, job);
        });
    }

    private static Matches runPasses(ColumnTable left, ColumnTable right, MatchSpec spec, Job job) {
        List<BoundPass> passes = new ArrayList<>();
        for (Pass pass : spec.passes()) {
            passes.add(BoundPass.bind(pass, left, right));
        }
        int[] lastMatchOfPass = new int[passes.size()];
        List<String> exhaustedKeys = new ArrayList<>();
        job.checkpoint();
        job.progress("Matching", 0, passes.size());
        long began = System.nanoTime();
        int[] matchOfRow = Heap.guard(() -> anchors(passes.get(0), exhaustedKeys, job));
        Heap.reserve(4L * matchOfRow.length);
        lastMatchOfPass[0] = number(matchOfRow, left.rowCount(), 0, job);
        log(0, lastMatchOfPass, began);
        for (int i = 1; i < passes.size(); i++) {
            began = System.nanoTime();
            job.progress("Matching", i, passes.size());
            BoundPass pass = passes.get(i);
            int lastMatch = lastMatchOfPass[i - 1];
            lastMatchOfPass[i] = Heap.guard(() -> matchOpenRows(pass, matchOfRow, lastMatch, exhaustedKeys, job));
            log(i, lastMatchOfPass, began);
        }
        job.progress("Matching", passes.size(), passes.size());
        return new Matches(matchOfRow, lastMatchOfPass, List.copyOf(exhaustedKeys));
    }

    private static void log(int position, int[] lastMatchOfPass, long began) {
        if (LOG.isDebugEnabled()) {
            LOG.debug(
                    "Pass ran: pass={} of={} matches={} ms={}",
                    position + 1,
                    lastMatchOfPass.length,
                    lastMatchOfPass[position] - (position == 0 ? 0 : lastMatchOfPass[position - 1]),
                    TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began));
        }
    }

    /** Runs a later pass, and returns the number of the last match. */
    private static int matchOpenRows(
            BoundPass allRows, int[] matchOfRow, int lastMatch, List<String> exhaustedKeys, Job job) {
        int[] open = Rows.of(Rows.matching(matchOfRow.length, row -> matchOfRow[row] == 0, job));
        BoundPass pass = allRows.take(open, job);
        int[] matches = anchors(pass, exhaustedKeys, job);
        int last = number(matches, pass.leftCount, lastMatch, job);
        for (int item = 0; item < open.length; item++) {
            matchOfRow[open[item]] = matches[item];
        }
        return last;
    }

    /**
     * Pairs one to one under a single pass. Rows are numbered through, the left table's first, and the result holds each
     * row's partner in that numbering, or -1.
     */
    public static int[] partners(ColumnTable left, ColumnTable right, Pass pass, Job job) {
        return Heap.guard(job.options(), () -> partners(BoundPass.bind(pass, left, right), job));
    }

    /** Explains the wanted rows, which are among the open ones. Those set aside have no match either. All ascend. The first pass with an answer gives it. */
    public static List<Miss> explain(
            ColumnTable left, ColumnTable right, MatchSpec spec, int[] open, int[] setAside, int[] wanted, Job job) {
        return Misses.explain(left, right, spec, open, setAside, wanted, job);
    }

    /** Refuses tables that the spec cannot compare. */
    public static void requireFits(ColumnTable left, ColumnTable right, MatchSpec spec) {
        spec.passes().forEach(pass -> Heap.step(() -> BoundPass.bind(pass, left, right)));
    }

    private static int[] partners(BoundPass pass, Job job) {
        int[] partners = Rows.filled(pass.itemCount(), -1);
        BitSet unmatchable = pass.unmatchable();
        boolean unique = pairsOnlyUnique(pass.pass.mode());
        boolean exactFirst = !unique;
        boolean searches = unique;
        for (BoundCondition condition : pass.conditions) {
            exactFirst &= condition.acceptsEqualCells();
            searches |= condition.isTolerant();
        }
        if (exactFirst) {
            Heap.step(() -> ExactPairs.pair(pass, unmatchable, partners, job));
        }
        if (searches) {
            BitSet unpaired = Rows.matching(partners.length, item -> partners[item] < 0, job);
            unpaired.andNot(unmatchable);
            int[] open = Rows.of(unpaired);
            BoundPass rest = pass.take(open, job);
            if (rest.leftCount > 0 && rest.rightCount > 0) {
                int[] found = rest.candidates(rest.conditions, job)
                        .link(
                                rest::compareItems,
                                job,
                                (space, items) -> space.partners(unique ? UniquePairs::new : ClosestPairs::new));
                Rows.copyLinks(found, open, partners);
            }
        }
        return partners;
    }

    /** Ends every chain over the modes, so that a new one is never taken for plain pairs. */
    static boolean pairsOnlyUnique(Pass.Mode mode) {
        if (mode instanceof Pass.Mode.Pairs || mode instanceof Pass.Mode.UniquePairs) {
            return mode instanceof Pass.Mode.UniquePairs;
        }
        throw new IllegalStateException(mode + " does not pair one to one.");
    }

    /** Returns, for each item, the first left item of its match, or -1. */
    private static int[] anchors(BoundPass pass, List<String> exhaustedKeys, Job job) {
        if (pass.pass.mode() instanceof Pass.Mode.Sums sums) {
            return new KeyTotals(pass, sums, job).anchors(job);
        }
        if (pass.pass.mode() instanceof Pass.Mode.Subsets subsets) {
            int[] usable = Rows.of(pass.usableItems());
            SubsetSearch search = new SubsetSearch(pass.take(usable, job), subsets, job);
            exhaustedKeys.addAll(search.exhaustedKeys);
            int[] anchors = Rows.filled(pass.itemCount(), -1);
            Rows.copyLinks(search.anchors, usable, anchors);
            return anchors;
        }
        int[] partners = partners(pass, job);
        for (int item = 0; item < pass.leftCount; item++) {
            partners[item] = item | (partners[item] >> 31);
        }
        return partners;
    }

    /** Replaces anchors by match numbers that follow the last one, and returns the new last. */
    private static int number(int[] anchors, int leftCount, int lastMatch, Job job) {
        int last = lastMatch;
        for (int item = 0; item < leftCount; item++) {
            int anchor = anchors[item];
            anchors[item] = anchor == item ? ++last : anchor < 0 ? 0 : anchors[anchor];
        }
        job.blocks(anchors.length - leftCount, (from, to) -> {
            for (int item = leftCount + from; item < leftCount + to; item++) {
                anchors[item] = anchors[item] < 0 ? 0 : anchors[anchors[item]];
            }
        });
        return last;
    }

    /**
     * What a spec matched. Rows are numbered through: source1's from 0, then source2's.
     *
     * @param matchOfRow each row's match, counted from 1 in the order of passes and then of source1's rows; 0 if it has none
     * @param lastMatchOfPass for each pass, the number of matches made up to its end
     * @param exhaustedKeys the keys where a subset search ran out of steps
     */
    public record Matches(int[] matchOfRow, int[] lastMatchOfPass, List<String> exhaustedKeys) {}

    /**
     * Why one row has no match. Rows are numbered through, source1's first.
     *
     * @param nearest the row of the other source that came closest, or -1
     * @param field the condition that failed, if it was one
     * @param gap source2's value minus source1's, in days for dates and timestamps; null for other types
     * @param ofTotals whether the gap is between the totals of a key
     */
    public record Miss(
            Reason reason,
            int nearest,
            @Nullable Condition field,
            @Nullable BigDecimal gap,
            boolean ofTotals) {
        static Miss of(Reason reason, int nearest) {
            return new Miss(reason, nearest, null, null, false);
        }
    }
}
