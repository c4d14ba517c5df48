package dev.tieout.file.internal.layout;

import dev.tieout.table.internal.job.Job;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Walks down a table and finds the rows that stand out and hold the sum of rows above them. */
final class Subtotals {
    /** A place at which a sum may start: its row, and the count and the sums of the ordinary rows before it. */
    private record Start(int row, int count, long[] sums) {}

    private final List<AmountColumn> amounts;
    private final RowShapes shapes;
    private final int size;
    private final boolean keepsEvents;
    private final BitSet found = new BitSet();
    private final BitSet headings = new BitSet();
    private final List<Start> starts = new ArrayList<>();
    private final long[] sums;
    private int count;
    private boolean isCertain;
    private int lastLikeEvent = -1;

    private Subtotals(List<AmountColumn> amounts, RowShapes shapes, boolean keepsEvents) {
        this.amounts = amounts;
        this.shapes = shapes;
        this.size = amounts.get(0).numbers().size();
        this.keepsEvents = keepsEvents;
        this.sums = new long[amounts.size()];
    }

    /**
     * Returns those rows, with the headings and opening balances of their groups.
     *
     * @param first the first row that is surely no balance or total
     * @param apart rows that are not added to any sum
     */
    static BitSet find(List<AmountColumn> amounts, RowShapes shapes, int first, BitSet apart, Job job) {
        return new Subtotals(amounts, shapes, false).search(first, apart, job);
    }

    private BitSet search(int first, BitSet apart, Job job) {
        if (first > 0 || !apart.isEmpty() || amounts.stream().anyMatch(column -> hasAny(column, job))) {
            run(first, apart, job);
        }
        if (leavesAGroupOpen()) {
            return new Subtotals(amounts, shapes, true).search(first, apart, job);
        }
        if (!found.isEmpty()
                && shapes.admitLookalikes(found, row -> row >= first && !apart.get(row) && !isBlank(row))) {
            return find(amounts, shapes, first, apart, job);
        }
        if (!isCertain) {
            return new BitSet();
        }
        found.or(headings);
        return found;
    }

    /** Most tables have none, which one quick pass over each column shows. */
    private boolean hasAny(AmountColumn column, Job job) {
        long[] units = column.units();
        long fromTop = 0;
        long fromGap = 0;
        for (int row = 0; row < size; row++) {
            long value = units[row];
            if ((value != 0 || (fromTop == 0 && row > 1 && units[row - 1] != 0))
                    && (column.equalsSum(row, fromTop)
                            || (fromGap != units[Math.max(0, row - 1)] && column.equalsSum(row, fromGap)))) {
                job.checkpoint();
                if (standsOut(shapes.of(row), row)) {
                    return true;
                }
            }
            fromTop += value;
            fromGap = value == 0 && !column.has(row) ? 0 : fromGap + value;
        }
        return false;
    }

    private void run(int first, BitSet apart, Job job) {
        // Sums may take in a row above the first: an opening balance, or an ordinary row that lacks its date.
        for (int row = 0; row < first; row++) {
            int above = row;
            starts.add(new Start(
                    row,
                    -1,
                    amounts.stream().mapToLong(column -> -column.units()[above]).toArray()));
        }
        for (int row = 0; row < first; row++) {
            headings.set(row, isBlank(row) && shapes.of(row).hasWordsForDate());
        }
        int top = starts.size();
        Start section = start(first);
        starts.add(section);
        for (int row = first; row < size; row++) {
            int matched = matchingStart(row, top);
            Start start = matched >= 0 ? starts.get(matched) : adds(row, section) ? section : null;
            if (start != null && isSum(row, start, job)) {
                // A total closes the groups within it. The start of the table stays open for a grand total.
                starts.subList(matched < 0 ? starts.size() : Math.max(top, matched) + 1, starts.size())
                        .clear();
                section = start(row + 1);
                starts.add(section);
            } else if (isBlank(row)) {
                section = start(row + 1);
                headings.set(row, shapes.of(row).hasWordsForDate());
            } else if (!apart.get(row)) {
                add(row, 1);
            }
        }
    }

    /** A firm may be called Total, but will hardly be paid the sum of several rows. */
    private static boolean standsOut(RowShapes.Shape shape, int rows) {
        return shape.standsOut() || (rows > 2 && shape.label().mentionsTotal());
    }

    private Start start(int row) {
        return new Start(row, count, sums.clone());
    }

    private void add(int row, int times) {
        count += times;
        for (int i = 0; i < sums.length; i++) {
            sums[i] += times * amounts.get(i).units()[row];
        }
    }

    private boolean isBlank(int row) {
        return !AmountColumn.anyHas(amounts, row);
    }

    /** A total of several groups follows the last one's subtotal. Any other row sums one group, or all rows. */
    private int matchingStart(int row, int top) {
        int last = starts.size() - 1;
        boolean followsSum = row > 0 && found.get(row - 1);
        for (int i = last; i >= 0; i = followsSum ? i - 1 : Math.min(top, i - 1)) {
            if (adds(row, starts.get(i))) {
                return i;
            }
        }
        return -1;
    }

    /** Other columns may hold a count or an average. A copy of one row, or a sum of 0, must agree in all of them. */
    private boolean adds(int row, Start start) {
        boolean any = false;
        boolean anyButZero = false;
        boolean all = true;
        for (int i = 0; i < sums.length; i++) {
            AmountColumn column = amounts.get(i);
            boolean equal = column.equalsSum(row, sums[i] - start.sums[i]);
            any |= equal;
            anyButZero |= equal && column.units()[row] != 0;
            all &= equal || !column.has(row);
        }
        int rows = count - start.count;
        return rows > 1 ? anyButZero || (any && all) : rows == 1 && anyButZero && all;
    }

    /** A row that may be a fee is a sum only of all rows of its group, and the first such sum is no mere copy of one. */
    private boolean mayAddByChance(int row, Start start) {
        List<AmountColumn> summed = IntStream.range(0, sums.length)
                .filter(i -> amounts.get(i).equalsSum(row, sums[i] - start.sums[i]))
                .mapToObj(amounts::get)
                .toList();
        List<AmountColumn> moved =
                summed.stream().filter(column -> column.units()[row] != 0).toList();
        return !AmountColumn.takeIn(summed, amounts, above(row, start))
                || (lastLikeEvent < 0
                        && !moved.isEmpty()
                        && above(row, start)
                                .anyMatch(other -> moved.stream().allMatch(column -> column.repeats(row, other))));
    }

    private IntStream above(int row, Start start) {
        return IntStream.iterate(row - 1, other -> other >= start.row, other -> other - 1)
                .filter(other -> !found.get(other));
    }

    /** Subtotals close every group, so rows that may be fees are none if ordinary rows follow the last of them. */
    private boolean leavesAGroupOpen() {
        return lastLikeEvent >= 0
                && IntStream.range(lastLikeEvent + 1, size)
                        .anyMatch(row -> !found.get(row)
                                && !isBlank(row)
                                && !shapes.of(row).standsOut());
    }

    private boolean isSum(int row, Start start, Job job) {
        job.checkpoint();
        RowShapes.Shape shape = shapes.of(row);
        int rows = count - start.count;
        if (!standsOut(shape, rows) || (rows == 1 && shape.isAnchored() && !isCertain)) {
            return false;
        }
        if (shape.mayBeEvent() && (keepsEvents || mayAddByChance(row, start))) {
            return false;
        }
        lastLikeEvent = shape.mayBeEvent() ? row : lastLikeEvent;
        isCertain |= rows > 1 || shape.oddness() > shape.departures();
        found.set(row);
        if (start.count >= 0
                && start.row < row
                && !found.get(start.row)
                && shape.label().mentionsBalance()
                && !isBlank(start.row)
                && shapes.of(start.row).label().mentionsOpening()) {
            found.set(start.row);
            add(start.row, -1);
        }
        return true;
    }
}
