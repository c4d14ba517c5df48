package dev.tieout.match.internal;

import dev.tieout.match.Condition;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Pass;
import dev.tieout.match.Reason;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Lists;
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

    /** The anchor of a row that agrees with the nothing on the other side. */
    static final int ALONE = -2;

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
            passes.add(BoundPass.bind(pass, spec, left, right));
        }
        int[] lastMatchOfPass = new int[passes.size()];
        List<String> exhaustedKeys = new ArrayList<>();
        job.checkpoint();
        job.progress("Matching", 0, passes.size());
        long began = System.nanoTime();
        int[] matchOfRow = Heap.guard(() -> anchors(passes.get(0), exhaustedKeys, job));
        Heap.reserve(4L * matchOfRow.length);
        lastMatchOfPass[0] = number(matchOfRow, passes.get(0), 0, job);
        List<int[]> aloneOfPass = new ArrayList<>();
        BitSet alone = new BitSet();
        aloneOfPass.add(takeAlone(passes.get(0), matchOfRow, alone));
        log(0, lastMatchOfPass, began);
        for (int i = 1; i < passes.size(); i++) {
            began = System.nanoTime();
            job.progress("Matching", i, passes.size());
            BoundPass pass = passes.get(i);
            int lastMatch = lastMatchOfPass[i - 1];
            lastMatchOfPass[i] =
                    Heap.guard(() -> matchOpenRows(pass, matchOfRow, alone, lastMatch, exhaustedKeys, job));
            aloneOfPass.add(takeAlone(pass, matchOfRow, alone));
            log(i, lastMatchOfPass, began);
        }
        job.progress("Matching", passes.size(), passes.size());
        return new Matches(matchOfRow, lastMatchOfPass, List.copyOf(aloneOfPass), List.copyOf(exhaustedKeys));
    }

    /** Moves the rows that a pass has settled alone out of the matches and into the set, and returns them. */
    private static int[] takeAlone(BoundPass pass, int[] matchOfRow, BitSet alone) {
        int[] rows =
                mayMatchOneSide(pass) ? Rows.where(matchOfRow.length, row -> matchOfRow[row] == ALONE) : new int[0];
        for (int row : rows) {
            matchOfRow[row] = 0;
            alone.set(row);
        }
        return rows;
    }

    private static boolean mayMatchOneSide(BoundPass pass) {
        return pass.pass.mode() instanceof Pass.Mode.Reversals
                || (pass.pass.mode() instanceof Pass.Mode.Sums sums && sums.missingAsZero());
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
            BoundPass allRows, int[] matchOfRow, BitSet alone, int lastMatch, List<String> exhaustedKeys, Job job) {
        int[] open = Rows.of(Rows.matching(matchOfRow.length, row -> matchOfRow[row] == 0 && !alone.get(row), job));
        BoundPass pass = allRows.take(open, job);
        int[] matches = anchors(pass, exhaustedKeys, job);
        int last = number(matches, pass, lastMatch, job);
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

    /**
     * Returns the rows, numbered through, that a comparison by key must look at. The others have a key that both sides have
     * once, and are identical in all fields, so they match each other whatever else there is.
     */
    public static int[] unsettledRows(ColumnTable left, ColumnTable right, Pass keys, Pass fields, Job job) {
        return Heap.guard(job.options(), () -> {
            BoundPass byKey = BoundPass.bind(keys, left, right);
            BoundPass byField = BoundPass.bind(fields, left, right);
            BitSet rows = byField.conditions.stream().allMatch(BoundCondition::acceptsEqualCells)
                    ? IdenticalRows.of(byKey, byField, job)
                    : new BitSet();
            rows.flip(0, byKey.itemCount());
            return Rows.of(rows);
        });
    }

    /** Explains the wanted rows, which are among the open ones. Those set aside have no match either. All ascend. The first pass with an answer gives it. */
    public static List<Miss> explain(
            ColumnTable left, ColumnTable right, MatchSpec spec, int[] open, int[] setAside, int[] wanted, Job job) {
        return Misses.explain(left, right, spec, open, setAside, wanted, job);
    }

    /** Tells whether a pass adds up only rows of one currency, where its spec names that column. */
    public static boolean keepsToOneCurrency(Pass pass) {
        return SameCurrency.appliesTo(pass);
    }

    /** Refuses tables that the spec cannot compare. */
    public static void requireFits(ColumnTable left, ColumnTable right, MatchSpec spec) {
        spec.passes().forEach(pass -> Heap.step(() -> BoundPass.bind(pass, left, right)));
    }

    /** Returns the sole fits that the spec's passes of subsets find, matched or not. Their rows are numbered through. */
    public static List<FittingSet> fittingSets(ColumnTable left, ColumnTable right, MatchSpec spec, Job job) {
        List<FittingSet> sets = new ArrayList<>();
        for (Pass pass : spec.passes()) {
            if (pass.mode() instanceof Pass.Mode.Subsets subsets) {
                sets.addAll(Heap.guard(
                        () -> new SubsetMatches(BoundPass.bind(pass, spec, left, right), subsets, job).fits));
            }
        }
        return sets;
    }

    static int[] partners(BoundPass pass, Job job) {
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
                                (space, items) ->
                                        unique ? space.partners(UniquePairs::new) : ClosestPairs.partners(space));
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

    /** Returns, for each item, the first item of its match, -1, or {@link #ALONE}. */
    private static int[] anchors(BoundPass written, List<String> exhaustedKeys, Job job) {
        Mentions mentions = Mentions.of(written, job);
        BoundPass pass = mentions == null ? written : mentions.keyed(item -> true);
        if (pass.pass.mode() instanceof Pass.Mode.Sums sums) {
            return new KeyTotals(pass, sums, job).anchors(job);
        }
        if (pass.pass.mode() instanceof Pass.Mode.Subsets subsets) {
            SubsetMatches matches = new SubsetMatches(pass, subsets, job);
            exhaustedKeys.addAll(matches.exhaustedKeys);
            return matches.anchors;
        }
        if (pass.pass.mode() instanceof Pass.Mode.Reversals) {
            return ReversalPairs.anchors(pass, job);
        }
        if (pass.pass.mode() instanceof Pass.Mode.Groups groups) {
            return new GroupTotals(pass, groups, job).anchors(job);
        }
        int[] partners = partners(pass, job);
        if (mentions != null && pairsOnlyUnique(pass.pass.mode())) {
            mentions.ambiguous.stream().filter(item -> partners[item] >= 0).forEach(item -> {
                partners[partners[item]] = -1;
                partners[item] = -1;
            });
        }
        for (int item = 0; item < pass.leftCount; item++) {
            partners[item] = item | (partners[item] >> 31);
        }
        return partners;
    }

    /** Replaces anchors by match numbers that follow the last one, and returns the new last. */
    private static int number(int[] anchors, BoundPass pass, int lastMatch, Job job) {
        int mayLead = mayMatchOneSide(pass) ? anchors.length : pass.leftCount;
        int last = lastMatch;
        for (int item = 0; item < mayLead; item++) {
            int anchor = anchors[item];
            anchors[item] = anchor == item ? ++last : anchor == ALONE ? ALONE : anchor < 0 ? 0 : anchors[anchor];
        }
        job.blocks(anchors.length - mayLead, (from, to) -> {
            for (int item = mayLead + from; item < mayLead + to; item++) {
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
     * @param aloneOfPass for each pass, the rows without a match that agree with a key which the other side lacks
     * @param exhaustedKeys the keys where a subset search ran out of steps
     */
    public record Matches(
            int[] matchOfRow, int[] lastMatchOfPass, List<int[]> aloneOfPass, List<String> exhaustedKeys) {}

    /**
     * One row and a set that adds up to it.
     *
     * @param rows ascending
     * @param falseShare how many of the fits that are at least as good chance would explain, from 0 to 1
     */
    public record FittingSet(int[] rows, double falseShare) {}

    /**
     * Why one row has no match. Rows are numbered through, source1's first.
     *
     * @param nearest the row of the other source that came closest, or -1
     * @param field the condition that failed, if it was one
     * @param gap source2's value minus source1's, in days for dates and timestamps; null for other types
     * @param ofTotals whether the gap is between the totals of a key, or from the total or the latest date of a group
     * @param further the other conditions that the nearest row fails
     */
    public record Miss(
            Reason reason,
            int nearest,
            @Nullable Condition field,
            @Nullable BigDecimal gap,
            boolean ofTotals,
            List<Miss> further) {
        Miss(Reason reason, int nearest, @Nullable Condition field, @Nullable BigDecimal gap, boolean ofTotals) {
            this(reason, nearest, field, gap, ofTotals, List.of());
        }

        /** Returns this and a miss for each further field on which the nearest row fails. */
        public List<Miss> byField() {
            return Lists.plus(List.of(this), further);
        }

        static Miss of(Reason reason, int nearest) {
            return new Miss(reason, nearest, null, null, false);
        }
    }
}
