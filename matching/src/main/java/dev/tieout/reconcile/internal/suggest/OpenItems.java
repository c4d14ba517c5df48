package dev.tieout.reconcile.internal.suggest;

import dev.tieout.reconcile.Suggester;
import dev.tieout.reconcile.internal.RoleInference;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.RowOrder;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.rows.Rows;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The Open rows as the suggester numbers them: source1's and then source2's, each by size of amount, date and cells. So
 * nothing that follows depends on the order of the rows.
 */
final class OpenItems {
    /** Rarity is judged as if there were this many more rows, all unrelated, so that a handful do not make everything common. */
    static final int UNSEEN_ROWS = 40;

    private static final long BYTES_PER_ITEM = 160;

    final int leftCount;
    final int count;
    final List<SideColumns> sides;

    /** Each item's row in its own table. */
    final int[] rows;

    final @Nullable BigDecimal[] amounts;
    final @Nullable String[] currencies;

    /** The logarithm of each amount's size, and each epoch day; NaN where there is none. */
    final double[] logSizes;

    final double[] days;

    private final Suggester.OpenRows open;

    OpenItems(Suggester.OpenRows open) {
        this.open = open;
        List<ColumnTable> tables = List.of(ColumnTable.of(open.source1()), ColumnTable.of(open.source2()));
        RoleInference inference = new RoleInference(tables.get(0), tables.get(1), open.spec());
        sides = IntStream.of(0, 1)
                .mapToObj(side -> SideColumns.of(tables.get(side), side, open.spec(), inference))
                .toList();
        leftCount = tables.get(0).rowCount();
        count = leftCount + tables.get(1).rowCount();
        Heap.reserve(BYTES_PER_ITEM * count);
        rows = new int[count];
        amounts = new BigDecimal[count];
        currencies = new String[count];
        logSizes = new double[count];
        days = new double[count];
        for (int side = 0; side < 2; side++) {
            fill(tables.get(side), sides.get(side), side * leftCount);
        }
    }

    private void fill(ColumnTable table, SideColumns columns, int start) {
        int[] order = RowOrder.ascending(table.columns()).sorted(table.rowCount());
        double[] sizeOfRow = IntStream.range(0, order.length)
                .mapToDouble(row -> logSize(columns.amountOf(row)))
                .toArray();
        double[] dayOfRow =
                IntStream.range(0, order.length).mapToDouble(columns::dayOf).toArray();
        Rows.sort(order, 0, order.length, (a, b) -> compare(sizeOfRow, dayOfRow, a, b));
        for (int i = 0; i < order.length; i++) {
            rows[start + i] = order[i];
            amounts[start + i] = columns.amountOf(order[i]);
            currencies[start + i] = columns.currencyOf(order[i]);
            logSizes[start + i] = sizeOfRow[order[i]];
            days[start + i] = dayOfRow[order[i]];
        }
    }

    /** A zero is often a blank by another name, and says nothing. */
    private static double logSize(@Nullable BigDecimal amount) {
        return amount == null || amount.signum() == 0
                ? Double.NaN
                : StrictMath.log(amount.abs().doubleValue());
    }

    private static int compare(double[] sizes, double[] days, int a, int b) {
        int order = Double.compare(sizes[a], sizes[b]);
        return order != 0 ? order : Double.compare(days[a], days[b]);
    }

    /** Returns, for each item, the item of the other side beside which it would stand. Equal items spread over their equals. */
    int[] placesOpposite() {
        int[] places = Heap.ints(count);
        for (int left = 0, right = leftCount; left < leftCount || right < count; ) {
            int least =
                    right == count || (left < leftCount && compare(logSizes, days, left, right) <= 0) ? left : right;
            int leftEnd = endOfEquals(least, left, leftCount);
            int rightEnd = endOfEquals(least, right, count);
            spread(places, left, leftEnd, right, rightEnd);
            spread(places, right, rightEnd, left, leftEnd);
            left = leftEnd;
            right = rightEnd;
        }
        return places;
    }

    private int endOfEquals(int item, int from, int limit) {
        int end = from;
        while (end < limit && compare(logSizes, days, item, end) == 0) {
            end++;
        }
        return end;
    }

    private static void spread(int[] places, int from, int to, int otherFrom, int otherTo) {
        for (int item = from; item < to; item++) {
            places[item] = otherFrom + (int) ((long) (item - from) * (otherTo - otherFrom) / (to - from));
        }
    }

    int sideOf(int item) {
        return item < leftCount ? 0 : 1;
    }

    /** Tells whether the amounts are the reconciliation's own, and not a guess. */
    boolean knowsAmount() {
        return open.spec().roles().amount().isPresent();
    }

    long id(int item) {
        return (item < leftCount ? open.source1Ids() : open.source2Ids()).get(rows[item]);
    }

    boolean differInCurrency(int a, int b) {
        return currencies[a] != null && currencies[b] != null && !Objects.equals(currencies[a], currencies[b]);
    }

    /** Returns the amount's digits, without sign or point, at two decimals or more; "" if it has none. */
    String digits(int item) {
        BigDecimal amount = amounts[item];
        return amount == null
                ? ""
                : amount.abs()
                        .setScale(Math.max(2, amount.stripTrailingZeros().scale()), RoundingMode.UNNECESSARY)
                        .unscaledValue()
                        .toString();
    }
}
