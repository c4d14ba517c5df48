package dev.tieout.match.internal;

import dev.tieout.match.MatchSpec;
import dev.tieout.match.Pass;
import dev.tieout.table.internal.ColumnTable;
import dev.tieout.table.internal.Heap;
import dev.tieout.table.internal.Rows;
import dev.tieout.table.internal.Work;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The pairing engine's entry points. */
public final class Pairing {
    private Pairing() {}

    /** Runs each pass on the rows that the passes before it left. All are bound before the first one runs. */
    public static Matches match(ColumnTable left, ColumnTable right, MatchSpec spec, Work work) {
        return Heap.guard(work.options(), () -> {
            Heap.hold(left, right);
            return runPasses(left, right, spec, work);
        });
    }

    private static Matches runPasses(ColumnTable left, ColumnTable right, MatchSpec spec, Work work) {
        List<BoundPass> passes = new ArrayList<>();
        for (Pass pass : spec.passes()) {
            passes.add(BoundPass.bind(pass, left, right));
        }
        int[] lastMatchOfPass = new int[passes.size()];
        List<String> exhaustedKeys = new ArrayList<>();
        work.checkpoint();
        work.progress("Matching", 0, passes.size());
        int[] matchOfRow = Heap.guard(() -> anchors(passes.get(0), exhaustedKeys, work));
        Heap.reserve(4L * matchOfRow.length);
        lastMatchOfPass[0] = number(matchOfRow, left.rowCount(), 0, work);
        for (int i = 1; i < passes.size(); i++) {
            work.progress("Matching", i, passes.size());
            BoundPass pass = passes.get(i);
            int lastMatch = lastMatchOfPass[i - 1];
            lastMatchOfPass[i] = Heap.guard(() -> matchOpenRows(pass, matchOfRow, lastMatch, exhaustedKeys, work));
        }
        work.progress("Matching", passes.size(), passes.size());
        return new Matches(matchOfRow, lastMatchOfPass, List.copyOf(exhaustedKeys));
    }

    /** Runs a later pass, and returns the number of the last match. */
    private static int matchOpenRows(
            BoundPass allRows, int[] matchOfRow, int lastMatch, List<String> exhaustedKeys, Work work) {
        int[] open = Rows.of(Rows.matching(matchOfRow.length, row -> matchOfRow[row] == 0, work));
        BoundPass pass = allRows.take(open, work);
        int[] matches = anchors(pass, exhaustedKeys, work);
        int last = number(matches, pass.leftCount, lastMatch, work);
        for (int item = 0; item < open.length; item++) {
            matchOfRow[open[item]] = matches[item];
        }
        return last;
    }

    /**
     * Pairs one to one under a single pass. Rows are numbered through, the left table's first, and the result holds each
     * row's partner in that numbering, or -1.
     */
    public static int[] partners(ColumnTable left, ColumnTable right, Pass pass, Work work) {
        return Heap.guard(work.options(), () -> partners(BoundPass.bind(pass, left, right), work));
    }

    private static int[] partners(BoundPass pass, Work work) {
        int[] partners = Rows.filled(pass.itemCount(), -1);
        BitSet unmatchable = pass.unmatchable();
        boolean unique = pass.pass.mode() instanceof Pass.Mode.UniquePairs;
        boolean exactFirst = !unique;
        boolean searches = unique;
        for (BoundCondition condition : pass.conditions) {
            exactFirst &= condition.acceptsEqualCells();
            searches |= condition.isTolerant();
        }
        if (exactFirst) {
            Heap.step(() -> ExactPairs.pair(pass, unmatchable, partners, work));
        }
        if (searches) {
            BitSet unpaired = Rows.matching(partners.length, item -> partners[item] < 0, work);
            unpaired.andNot(unmatchable);
            int[] open = Rows.of(unpaired);
            BoundPass rest = pass.take(open, work);
            if (rest.leftCount > 0 && rest.rightCount > 0) {
                int[] found = rest.candidates(rest.conditions, work)
                        .link(
                                rest::compareItems,
                                work,
                                (space, items) -> space.partners(unique ? UniquePairs::new : ClosestPairs::new));
                Rows.copyLinks(found, open, partners);
            }
        }
        return partners;
    }

    /** Returns, for each item, the first left item of its match, or -1. */
    private static int[] anchors(BoundPass pass, List<String> exhaustedKeys, Work work) {
        if (pass.pass.mode() instanceof Pass.Mode.Sums sums) {
            return new KeyTotals(pass, sums, work).anchors(work);
        }
        if (pass.pass.mode() instanceof Pass.Mode.Subsets subsets) {
            int[] usable = Rows.of(pass.usableItems());
            SubsetSearch search = new SubsetSearch(pass.take(usable, work), subsets, work);
            exhaustedKeys.addAll(search.exhaustedKeys);
            int[] anchors = Rows.filled(pass.itemCount(), -1);
            Rows.copyLinks(search.anchors, usable, anchors);
            return anchors;
        }
        int[] partners = partners(pass, work);
        for (int item = 0; item < pass.leftCount; item++) {
            partners[item] = item | (partners[item] >> 31);
        }
        return partners;
    }

    /** Replaces anchors by match numbers that follow the last one, and returns the new last. */
    private static int number(int[] anchors, int leftCount, int lastMatch, Work work) {
        int last = lastMatch;
        for (int item = 0; item < leftCount; item++) {
            int anchor = anchors[item];
            anchors[item] = anchor == item ? ++last : anchor < 0 ? 0 : anchors[anchor];
        }
        work.blocks(anchors.length - leftCount, (from, to) -> {
            for (int item = leftCount + from; item < leftCount + to; item++) {
                anchors[item] = anchors[item] < 0 ? 0 : anchors[anchors[item]];
            }
        });
        return last;
    }
}
