package dev.tieout.match.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.match.Condition;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Pass;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Numbers;
import dev.tieout.table.internal.column.RowOrder;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Lists;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A pass bound to some rows of two tables. Its items are those left rows and then those right rows. */
final class BoundPass {
    private static final int FEW_COPIES = 64;

    final Pass pass;
    final List<BoundCondition> conditions;
    final int leftCount;
    final int rightCount;

    /** The amounts of a pass that adds them up. */
    private final @Nullable Aligned amounts;

    /** What a pass of groups goes by, for the items of the side that it groups. */
    private final @Nullable Column groupKeys;

    private final RowOrder leftOrder;
    private final RowOrder rightOrder;

    /** Each item's row in its own table; null while the items are all the rows. */
    private final int @Nullable [] rows;

    private BoundPass(
            Pass pass,
            List<BoundCondition> conditions,
            @Nullable Aligned amounts,
            @Nullable Column groupKeys,
            RowOrder leftOrder,
            RowOrder rightOrder,
            int leftCount,
            int rightCount,
            int @Nullable [] rows) {
        this.pass = pass;
        this.conditions = conditions;
        this.amounts = amounts;
        this.groupKeys = groupKeys;
        this.leftOrder = leftOrder;
        this.rightOrder = rightOrder;
        this.leftCount = leftCount;
        this.rightCount = rightCount;
        this.rows = rows;
    }

    static BoundPass bind(Pass pass, ColumnTable left, ColumnTable right) {
        List<BoundCondition> conditions = new ArrayList<>();
        for (Condition condition : pass.conditions()) {
            conditions.add(BoundCondition.bind(condition, left, right, pass.zone()));
        }
        if (pass.mode() instanceof Pass.Mode.Groups groups) {
            GroupTotals.totalled(conditions, groups);
        }
        Condition amount = pass.amount().orElse(null);
        return new BoundPass(
                pass,
                conditions,
                amount == null ? null : bindAmounts(amount, left, right),
                pass.mode() instanceof Pass.Mode.Groups groups
                        ? (groups.source() == 1 ? left : right).column(groups.column(), "source" + groups.source())
                        : null,
                RowOrder.ascending(left.columns()),
                RowOrder.ascending(right.columns()),
                left.rowCount(),
                right.rowCount(),
                null);
    }

    /** Binds a pass under its spec's currency, if that names one. */
    static BoundPass bind(Pass pass, MatchSpec spec, ColumnTable left, ColumnTable right) {
        BoundPass written = bind(pass, left, right);
        return spec.roles()
                .currency()
                .filter(currency -> SameCurrency.isLackingIn(pass, currency))
                .map(currency ->
                        written.with(Lists.plus(written.conditions, List.of(SameCurrency.bind(currency, left, right)))))
                .orElse(written);
    }

    private static Aligned bindAmounts(Condition amount, ColumnTable left, ColumnTable right) {
        Column a = left.column(amount.source1(), "source1");
        Column b = right.column(amount.source2(), "source2");
        Aligned exact = BoundCondition.signed(
                amount, Aligned.sameType(Numbers.amounts(a, amount.source1()), Numbers.amounts(b, amount.source2())));
        if (Window.of(amount.tolerance(), (WordColumn) exact.left(), ZoneOffset.UTC) == null) {
            throw new TieoutException(
                    Code.TYPE_MISMATCH, "Totals are numbers, so " + amount + " cannot apply to them.");
        }
        return new Aligned(exact.left(), exact.right(), Numbers.notFinite(a), Numbers.notFinite(b));
    }

    int itemCount() {
        return leftCount + rightCount;
    }

    Aligned amounts() {
        return requireNonNull(amounts);
    }

    /** Returns the pass over these items only, which ascend. */
    BoundPass take(int[] items, Job job) {
        if (items.length == itemCount()) {
            return this;
        }
        int split = Rows.countBelow(items, leftCount);
        int[] left = Arrays.copyOf(items, split);
        int[] right = Rows.shifted(items, split, -leftCount);
        int[] takenRows = Heap.ints(items.length);
        for (int i = 0; i < items.length; i++) {
            takenRows[i] = row(items[i]);
        }
        List<BoundCondition> taken =
                job.map(conditions.size(), items.length, i -> conditions.get(i).take(left, right));
        return new BoundPass(
                pass,
                taken,
                amounts == null ? null : amounts.take(left, right),
                groupKeys == null
                        ? null
                        : groupKeys.take(((Pass.Mode.Groups) pass.mode()).source() == 1 ? left : right),
                leftOrder,
                rightOrder,
                left.length,
                right.length,
                takenRows);
    }

    BoundPass without(BoundCondition dropped) {
        return with(conditions.stream()
                .filter(condition -> !condition.equals(dropped))
                .toList());
    }

    BoundPass with(List<BoundCondition> newConditions) {
        return new BoundPass(
                pass, newConditions, amounts, groupKeys, leftOrder, rightOrder, leftCount, rightCount, rows);
    }

    /**
     * Returns a pass of plain pairs whose sides stand for these items. Each side's items are of one table, in any order and
     * perhaps repeated, and the conditions hold their values.
     */
    PairsView asPairs(List<BoundCondition> newConditions, int[] leftItems, int[] rightItems) {
        int[] items = Heap.ints(leftItems.length + rightItems.length);
        Arrays.setAll(items, i -> i < leftItems.length ? leftItems[i] : rightItems[i - leftItems.length]);
        int[] newRows = Heap.ints(items.length);
        Arrays.setAll(newRows, i -> row(items[i]));
        Pass pairs = new Pass(pass.name(), pass.conditions(), new Pass.Mode.Pairs(), pass.nullsMatch(), pass.zone());
        return new PairsView(
                new BoundPass(
                        pairs,
                        newConditions,
                        null,
                        null,
                        orderOf(leftItems),
                        orderOf(rightItems),
                        leftItems.length,
                        rightItems.length,
                        newRows),
                items);
    }

    private RowOrder orderOf(int[] items) {
        return items.length == 0 || items[0] < leftCount ? leftOrder : rightOrder;
    }

    /** Returns the first item of side 0 or 1. */
    int start(int side) {
        return side == 0 ? 0 : leftCount;
    }

    int count(int side) {
        return side == 0 ? leftCount : rightCount;
    }

    Column groupKeys() {
        return requireNonNull(groupKeys);
    }

    /** Returns the items that can match nothing: those with a NaN, or a NULL unless NULLs match. */
    BitSet unmatchable() {
        BitSet items = new BitSet(0);
        for (BoundCondition condition : conditions) {
            addUnusable(condition.values(), pass.nullsMatch(), items);
        }
        return items;
    }

    /** Returns the items whose amount cannot be added up. */
    BitSet withoutAmount() {
        BitSet items = new BitSet(0);
        if (amounts != null) {
            addUnusable(amounts, false, items);
        }
        return items;
    }

    /** Returns the items whose conditions' columns and amount can all take part. */
    BitSet usableItems() {
        BitSet items = unmatchable();
        items.or(withoutAmount());
        items.flip(0, itemCount());
        return items;
    }

    void addUnusable(Aligned values, boolean nullsMatch, BitSet items) {
        items.or(values.leftInvalid());
        addRightRows(values.rightInvalid(), items);
        if (!nullsMatch) {
            items.or(values.left().nulls());
            addRightRows(values.right().nulls(), items);
        }
    }

    void addRightRows(BitSet rightRows, BitSet items) {
        for (int row = rightRows.nextSetBit(0); row >= 0; row = rightRows.nextSetBit(row + 1)) {
            items.set(leftCount + row);
        }
    }

    /** Returns what candidates must have equal under these conditions. */
    static List<Aligned> keys(List<BoundCondition> conditions, Job job) {
        List<Aligned> keys = new ArrayList<>();
        for (BoundCondition condition : conditions) {
            Aligned key = condition.key(job);
            if (key != null) {
                keys.add(key);
            }
        }
        return keys;
    }

    /** Returns the items, none of which is unmatchable, as candidates under these conditions. */
    Candidates candidates(List<BoundCondition> wanted, Job job) {
        List<Dimension> dimensions = wanted.stream()
                .filter(BoundCondition::isTolerant)
                .map(BoundCondition::dimension)
                .toList();
        return new Candidates(keys(wanted, job), dimensions, true, leftCount, rightCount);
    }

    /** Returns the best candidate of each wanted item, or -1. Other items may have theirs too. */
    int[] bestCandidates(List<BoundCondition> under, IntPredicate wanted, Job job) {
        return Heap.guard(() -> candidates(under, job)
                .link(
                        this::compareItems,
                        job,
                        (space, items) -> space.bestCandidates(item -> wanted.test(items[item]))));
    }

    /** Sorts the items of some groups, all of one side, by their cells. Items that ascend and have equal cells stay in that order. */
    void sortByCells(int[] items, int fromGroup, int toGroup, IntUnaryOperator start, IntUnaryOperator end) {
        IntList slots = new IntList();
        IntList ends = new IntList();
        for (int group = fromGroup; group < toGroup; group++) {
            int from = start.applyAsInt(group);
            int to = end.applyAsInt(group);
            if (to - from > FEW_COPIES) {
                sortByCells(items, from, to);
            } else if (to - from > 1) {
                for (int slot = from; slot < to; slot++) {
                    slots.add(slot);
                }
                ends.add(slots.size());
            }
        }
        int[] few = Rows.pick(items, slots.toArray());
        int[] fewRows = new int[few.length];
        Arrays.setAll(fewRows, i -> row(few[i]));
        IntBinaryOperator order = orderOf(few).among(fewRows);
        int[] places = Rows.upTo(few.length);
        for (int i = 0; i < ends.size(); i++) {
            Rows.sort(places, i == 0 ? 0 : ends.get(i - 1), ends.get(i), order);
        }
        for (int i = 0; i < places.length; i++) {
            items[slots.get(i)] = few[places[i]];
        }
    }

    /** As the other, for one group. */
    void sortByCells(int[] items, int from, int to) {
        if (rows != null) {
            Rows.sort(items, from, to, this::compareItems);
        } else if (to - from > 1) {
            int base = items[from] < leftCount ? 0 : leftCount;
            RowOrder order = items[from] < leftCount ? leftOrder : rightOrder;
            shift(items, from, to, -base);
            order.sort(items, from, to);
            shift(items, from, to, base);
        }
    }

    private static void shift(int[] items, int from, int to, int by) {
        for (int i = from; i < to; i++) {
            items[i] += by;
        }
    }

    int compareItems(int item, int other) {
        int order = (item < leftCount ? leftOrder : rightOrder).applyAsInt(row(item), row(other));
        return order != 0 ? order : Integer.compare(item, other);
    }

    private int row(int item) {
        return rows != null ? rows[item] : item < leftCount ? item : item - leftCount;
    }

    /** Writes a left item's key, for a message. */
    String describeKey(int leftItem) {
        StringJoiner key = new StringJoiner(", ");
        for (BoundCondition bound : conditions) {
            if (bound.window() == null) {
                String text = bound.values().left().text(leftItem);
                key.add(bound.condition().source1() + " = " + requireNonNullElse(text, "NULL"));
            }
        }
        return key.setEmptyValue("all rows").toString();
    }
}
