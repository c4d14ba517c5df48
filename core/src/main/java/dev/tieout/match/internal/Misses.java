package dev.tieout.match.internal;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.match.Condition;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Pass;
import dev.tieout.match.Reason;
import dev.tieout.match.Tolerance;
import dev.tieout.match.internal.Pairing.Miss;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Grouping;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out why rows are Open, by running the passes' searches again with one condition relaxed at a time. */
final class Misses {
    private static final long BYTES_PER_MISS = 40;
    private static final long BYTES_PER_GAP = 40;

    private final int leftCount;
    private final int[] open;
    private final int[] setAside;
    private final int[] wanted;
    private final @Nullable Miss[] misses;
    private final BitSet unexplained = new BitSet();
    private final Job job;

    private Misses(int leftCount, int[] open, int[] setAside, int[] wanted, Job job) {
        this.setAside = setAside;
        this.leftCount = leftCount;
        this.open = open;
        this.wanted = wanted;

        this.misses = new Miss[wanted.length];
        this.job = job;
        Arrays.stream(wanted).forEach(unexplained::set);
    }

    static List<Miss> explain(
            ColumnTable left, ColumnTable right, MatchSpec spec, int[] open, int[] setAside, int[] wanted, Job job) {
        boolean hasGaps = spec.passes().stream()
                .anyMatch(pass -> pass.amount().isPresent()
                        || pass.conditions().stream()
                                .anyMatch(condition -> !(condition.tolerance() instanceof Tolerance.Exact)));
        Heap.reserve((BYTES_PER_MISS + (hasGaps ? BYTES_PER_GAP : 0)) * wanted.length);
        Misses all = new Misses(left.rowCount(), open, setAside, wanted, job);
        List<BoundPass> passes = spec.passes().stream()
                .map(pass -> BoundPass.bind(pass, spec, left, right))
                .toList();
        passes.forEach(pass -> Heap.step(() -> all.explain(pass)));
        passes.forEach(pass -> Heap.step(() -> all.findNulls(pass)));
        return Arrays.stream(all.misses)
                .map(miss -> requireNonNullElse(miss, Miss.of(Reason.NO_COUNTERPART, -1)))
                .toList();
    }

    private void explain(BoundPass written) {
        if (unexplained.isEmpty()) {
            return;
        }
        Mentions mentions = Mentions.of(written, job);
        BoundPass pass = written;
        if (mentions != null) {
            // A rival reference that another text has taken since was still what kept this one Open.
            mentions.keyed(row -> true);
            give(open, item -> mentions.ambiguous.get(open[item]) ? Miss.of(Reason.AMBIGUOUS, -1) : null);
            pass = mentions.keyed(row -> Arrays.binarySearch(open, row) >= 0);
        }
        explainByMode(pass);
    }

    private void explainByMode(BoundPass pass) {
        if (pass.pass.mode() instanceof Pass.Mode.Sums sums) {
            compareTotals(pass.take(open, job), sums);
        } else if (pass.pass.mode() instanceof Pass.Mode.Subsets subsets) {
            @Nullable Reason[] reasons = new SubsetMatches(pass.take(open, job), subsets, job).reasons;
            give(open, item -> reasons[item] == null ? null : Miss.of(reasons[item], -1));
        } else if (pass.pass.mode() instanceof Pass.Mode.Reversals) {
            IntStream.of(0, 1).forEach(side -> explainReversals(ReversalPairs.of(pass.take(open, job), side)));
        } else if (pass.pass.mode() instanceof Pass.Mode.Groups groups) {
            explainGroups(new GroupTotals(pass.take(open, job), groups, job));
        } else {
            explainPairs(pass);
        }
    }

    /** Rows of one source that do not cancel out are nothing to each other, so only a window is relaxed. */
    private void explainReversals(PairsView view) {
        BoundPass pairs = view.pairs();
        int[] rows = Rows.pick(open, view.items());
        search(pairs, rows, pairs.conditions, (item, best) -> Miss.of(Reason.REOPENED, rows[best]));
        pairs.conditions.stream()
                .filter(condition -> condition.window() != null)
                .forEach(range -> relax(pairs, rows, List.of(range), new Relatedness(pairs, job)));
    }

    /** Each row of a group gets the reason of the row that stands for it. */
    private void explainGroups(GroupTotals groups) {
        BoundPass pairs = groups.view.pairs();
        int[] rows = Rows.pick(open, groups.view.items());
        int[] ascending = Arrays.stream(rows).sorted().toArray();
        Misses ofGroups = new Misses(leftCount, ascending, new int[0], ascending, job);
        ofGroups.search(pairs, rows, pairs.conditions, (item, best) -> Miss.of(Reason.REOPENED, rows[best]));
        ofGroups.findNearMisses(pairs, rows, new Relatedness(pairs, job));
        give(open, item -> {
            Miss miss = groups.itemInView[item] < 0
                    ? null
                    : ofGroups.misses[Arrays.binarySearch(ascending, rows[groups.itemInView[item]])];
            return miss == null || miss.gap() == null
                    ? miss
                    : new Miss(miss.reason(), miss.nearest(), miss.field(), miss.gap(), true, miss.further());
        });
    }

    private void explainPairs(BoundPass pass) {
        BitSet usable = pass.usableItems();
        int[] rows = Arrays.stream(open).filter(usable::get).toArray();
        BoundPass openRows = pass.take(rows, job);
        Reason ofOpenCandidate = Pairing.pairsOnlyUnique(pass.pass.mode()) ? Reason.AMBIGUOUS : Reason.REOPENED;
        search(openRows, rows, openRows.conditions, (item, best) -> Miss.of(ofOpenCandidate, rows[best]));
        if (!unexplained.isEmpty()) {
            Heap.step(() -> findUnavailableCandidates(pass, usable));
        }
        findNearMisses(openRows, rows, new Relatedness(pass, job));
        if (pass.conditions.size() > 1) {
            pass.conditions.forEach(condition -> Heap.step(() -> findBlankCounterparts(pass, condition, usable)));
        }
    }

    /** Finds Open rows that would fit but for a NULL or NaN in one column, which keeps them out of the other searches. */
    private void findBlankCounterparts(BoundPass pass, BoundCondition blank, BitSet usable) {
        if (unexplained.isEmpty()) {
            return;
        }
        BitSet blanks = new BitSet();
        pass.addUnusable(blank.values(), false, blanks);
        if (Arrays.stream(open).noneMatch(blanks::get)) {
            return;
        }
        BoundPass others = pass.without(blank);
        BitSet excluded = others.unmatchable();
        int[] rows = Arrays.stream(open).filter(row -> !excluded.get(row)).toArray();
        BoundPass taken = others.take(rows, job);
        // A row with a blank of its own is left to findNulls.
        search(
                taken,
                rows,
                taken.conditions,
                (item, best) -> usable.get(rows[item])
                        ? new Miss(Reason.FIELD_DIFFERS, rows[best], blank.condition(), null, false)
                        : null);
    }

    /** Looks up the unexplained rows among those that are not Open: first the ones that are set aside. */
    private void findUnavailableCandidates(BoundPass pass, BitSet usable) {
        CandidateSieve sieve = new CandidateSieve(pass, job);
        BitSet aside = new BitSet();
        Arrays.stream(setAside).filter(usable::get).forEach(aside::set);
        for (BitSet among : aside.isEmpty() ? List.of(usable) : List.of(aside, usable)) {
            IntStream.of(0, 1).forEach(side -> Heap.step(() -> lookUp(pass, sieve, side, usable, among)));
        }
    }

    private void lookUp(BoundPass pass, CandidateSieve sieve, int side, BitSet usable, BitSet among) {
        IntPredicate isOwn = row -> side == (row < leftCount ? 0 : 1);
        int[] own = Arrays.stream(wanted)
                .filter(row -> isOwn.test(row) && usable.get(row) && unexplained.get(row))
                .toArray();
        if (own.length == 0) {
            return;
        }
        BitSet chosen = sieve.itemsLike(own, 1 - side);
        chosen.and(among);
        Arrays.stream(own).forEach(chosen::set);
        int[] rows = Rows.of(chosen);
        BoundPass both = pass.take(rows, job);
        int[] best = both.bestCandidates(both.conditions, item -> isOwn.test(rows[item]), job);
        IntPredicate isFound = item -> best[item] >= 0 && isOwn.test(rows[item]);
        int[] found = Rows.pick(rows, Rows.where(rows.length, isFound));
        if (found.length == 0) {
            return;
        }
        BitSet twins = withMatchedTwin(pass, side, Rows.of(sieve.itemsLike(found, side)));
        give(
                rows,
                item -> !isFound.test(item)
                        ? null
                        : Miss.of(
                                Arrays.binarySearch(setAside, rows[best[item]]) >= 0
                                        ? Reason.SET_ASIDE
                                        : twins.get(rows[item]) ? Reason.SURPLUS_DUPLICATE : Reason.TAKEN,
                                rows[best[item]]));
    }

    /** Returns those of some rows of one side that equal a Matched one among them in every column of the pass. */
    private BitSet withMatchedTwin(BoundPass pass, int side, int[] rows) {
        List<Column> columns = pass.take(rows, job).conditions.stream()
                .map(condition -> Agreement.of(condition, job).values().side(side))
                .toList();
        int[] leaders = Grouping.leaders(columns, rows.length, job);
        BitSet unmatched = new BitSet();
        IntStream.concat(Arrays.stream(open), Arrays.stream(setAside)).forEach(unmatched::set);
        BitSet matchedKeys = new BitSet();
        for (int i = 0; i < rows.length; i++) {
            if (!unmatched.get(rows[i])) {
                matchedKeys.set(leaders[i]);
            }
        }
        BitSet twins = new BitSet();
        Arrays.stream(Rows.where(rows.length, i -> matchedKeys.get(leaders[i]))).forEach(i -> twins.set(rows[i]));
        return twins;
    }

    /** Tolerances are relaxed before keys, and later conditions first, since the first is usually the identifier. */
    private void findNearMisses(BoundPass pass, int[] rows, Relatedness relatedness) {
        List<BoundCondition> conditions = pass.conditions;
        List<BoundCondition> reversed = new ArrayList<>(conditions);
        Collections.reverse(reversed);
        List<BoundCondition> ranges = reversed.stream()
                .filter(condition -> condition.window() != null)
                .toList();
        ranges.forEach(range -> relax(pass, rows, List.of(range), relatedness));
        if (conditions.size() > 1) {
            reversed.stream()
                    .filter(condition -> condition.window() == null)
                    .forEach(key -> relax(pass, rows, List.of(key), relatedness));
        }
        if (ranges.size() > 1 && ranges.size() < conditions.size()) {
            relax(pass, rows, conditions.stream().filter(ranges::contains).toList(), relatedness);
        }
    }

    private void relax(BoundPass pass, int[] rows, List<BoundCondition> relaxed, Relatedness relatedness) {
        List<BoundCondition> conditions = Stream.concat(
                        relaxed.stream().map(BoundCondition::unlimited).filter(Objects::nonNull),
                        pass.conditions.stream().filter(condition -> !relaxed.contains(condition)))
                .toList();
        search(pass, rows, conditions, (item, best) -> {
            int left = Math.min(item, best);
            int right = Math.max(item, best) - pass.leftCount;
            if (!relatedness.holds(pass, relaxed, left, right)) {
                return null;
            }
            List<Miss> failed = new ArrayList<>(1);
            for (BoundCondition condition : relaxed) {
                if (!condition.isInWindow(left, right)) {
                    failed.add(new Miss(
                            condition.window() == null ? Reason.FIELD_DIFFERS : Reason.OUTSIDE_TOLERANCE,
                            rows[best],
                            condition.condition(),
                            condition.gap(left, right, pass.pass.zone()),
                            false));
                }
            }
            Miss first = failed.remove(0);
            return failed.isEmpty()
                    ? first
                    : new Miss(first.reason(), first.nearest(), first.field(), first.gap(), false, List.copyOf(failed));
        });
    }

    private interface Verdict {
        @Nullable
        Miss of(int item, int bestCandidate);
    }

    private void search(BoundPass pass, int[] rows, List<BoundCondition> conditions, Verdict verdict) {
        if (!unexplained.isEmpty()) {
            int[] best = pass.bestCandidates(conditions, item -> unexplained.get(rows[item]), job);
            give(rows, item -> best[item] < 0 ? null : verdict.of(item, best[item]));
        }
    }

    private void compareTotals(BoundPass pass, Pass.Mode.Sums sums) {
        KeyTotals totals = new KeyTotals(pass, sums, job);
        Map<Integer, Integer> firstRightItem = new HashMap<>();
        IntStream.range(pass.leftCount, open.length)
                .forEach(item -> firstRightItem.putIfAbsent(totals.keyOf(item), item));
        give(open, item -> {
            int key = totals.keyOf(item);
            if (key < 0) {
                return null;
            }
            int other = item < pass.leftCount ? firstRightItem.getOrDefault(key, -1) : key < pass.leftCount ? key : -1;
            int nearest = other < 0 ? -1 : open[other];
            return nearest < 0 && !totals.agree(key)
                    ? null
                    : totals.agree(key)
                            ? Miss.of(Reason.REOPENED, nearest)
                            : new Miss(Reason.OUTSIDE_TOLERANCE, nearest, sums.amount(), totals.gap(key), true);
        });
    }

    private void findNulls(BoundPass all) {
        BoundPass pass = all.take(wanted, job);
        for (BoundCondition condition : pass.conditions) {
            BitSet items = new BitSet();
            pass.addUnusable(condition.values(), pass.pass.nullsMatch(), items);
            give(
                    wanted,
                    item -> items.get(item) ? new Miss(Reason.NULL_KEY, -1, condition.condition(), null, false) : null);
        }
        if (pass.pass.mode() instanceof Pass.Mode.Groups groups) {
            int start = pass.start(groups.source() - 1);
            Condition field = new Condition(groups.column(), groups.column(), Tolerance.exact());
            give(
                    wanted,
                    item -> item >= start && pass.groupKeys().nulls().get(item - start)
                            ? new Miss(Reason.NULL_KEY, -1, field, null, false)
                            : null);
        }
        BitSet withoutAmount = pass.withoutAmount();
        give(
                wanted,
                item -> withoutAmount.get(item)
                        ? new Miss(Reason.NULL_KEY, -1, pass.pass.amount().orElseThrow(), null, false)
                        : null);
    }

    /** Asks for the miss of each item, among these rows, whose row is wanted and has none yet. */
    private void give(int[] rows, IntFunction<@Nullable Miss> missOfItem) {
        for (int item = 0; item < rows.length; item++) {
            Miss miss = unexplained.get(rows[item]) ? missOfItem.apply(item) : null;
            if (miss != null) {
                misses[Arrays.binarySearch(wanted, rows[item])] = miss;
                unexplained.clear(rows[item]);
            }
        }
    }
}
