package dev.tieout.table.internal.rows;

import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;

/** Arrays of row numbers. */
public final class Rows {
    private static final int INSERTION_SORT_LIMIT = 12;

    private Rows() {}

    public static int[] upTo(int count) {
        return range(0, count);
    }

    public static int[] range(int from, int to) {
        int[] rows = Heap.ints(to - from);
        for (int i = 0; i < rows.length; i++) {
            rows[i] = from + i;
        }
        return rows;
    }

    public static int[] of(BitSet set) {
        int[] rows = Heap.ints(set.cardinality());
        long[] words = set.toLongArray();
        for (int word = 0, count = 0; word < words.length; word++) {
            for (long bits = words[word]; bits != 0; bits &= bits - 1) {
                rows[count++] = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
        }
        return rows;
    }

    /** Returns the rows below count that pass the test. */
    public static int[] where(int count, IntPredicate test) {
        long[] words = new long[(count + 63) / 64];
        mark(0, count, test, words);
        return of(BitSet.valueOf(words));
    }

    /** Returns the rows below count that pass a test which may run on several threads. */
    public static BitSet matching(int count, IntPredicate test, Job job) {
        long[] words = new long[(count + 63) / 64];
        job.blocks(count, (from, to) -> mark(from, to, test, words));
        return BitSet.valueOf(words);
    }

    private static void mark(int from, int to, IntPredicate test, long[] words) {
        for (int row = from; row < to; row++) {
            words[row >>> 6] |= (test.test(row) ? 1L : 0L) << row;
        }
    }

    /** Returns how many of the rows, which ascend without repeats, are below the limit. */
    public static int countBelow(int[] rows, int limit) {
        int found = Arrays.binarySearch(rows, limit);
        return found < 0 ? -found - 1 : found;
    }

    /** Returns the first place in a range that passes a test which all later places pass too, or the range's end. */
    public static int firstWhere(int from, int to, IntPredicate test) {
        int low = from;
        for (int high = to; low < high; ) {
            int middle = (low + high) >>> 1;
            if (test.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** Returns the rows from a position on, each plus a shift. */
    public static int[] shifted(int[] rows, int from, int shift) {
        int[] shifted = Heap.ints(rows.length - from);
        for (int i = 0; i < shifted.length; i++) {
            shifted[i] = rows[from + i] + shift;
        }
        return shifted;
    }

    /** Returns values[positions[i]] for each i. */
    public static int[] pick(int[] values, int[] positions) {
        int[] picked = Heap.ints(positions.length);
        for (int i = 0; i < picked.length; i++) {
            picked[i] = values[positions[i]];
        }
        return picked;
    }

    /** Writes links between some of the items, given as places among them or as -1, into the array for all items. */
    public static void copyLinks(int[] links, int[] items, int[] allLinks) {
        for (int i = 0; i < items.length; i++) {
            if (links[i] >= 0) {
                allLinks[items[i]] = items[links[i]];
            }
        }
    }

    /** Returns whichever row comes first in the order, where -1 stands for no row. */
    public static int earlier(int row, int other, IntBinaryOperator order) {
        return row < 0 || (other >= 0 && order.applyAsInt(other, row) < 0) ? other : row;
    }

    public static int[] filled(int count, int value) {
        int[] values = Heap.ints(count);
        Arrays.fill(values, value);
        return values;
    }

    /** Sorts part of the array and keeps equal rows in their order. Input that is in order takes linear time. */
    public static void sort(int[] rows, int from, int to, IntBinaryOperator order) {
        sort(rows, from, to, order, to - from > INSERTION_SORT_LIMIT ? new int[(to - from + 1) / 2] : rows);
    }

    private static void sort(int[] rows, int from, int to, IntBinaryOperator order, int[] spare) {
        if (to - from <= INSERTION_SORT_LIMIT) {
            for (int i = from + 1; i < to; i++) {
                int row = rows[i];
                int at = i;
                for (; at > from && order.applyAsInt(rows[at - 1], row) > 0; at--) {
                    rows[at] = rows[at - 1];
                }
                rows[at] = row;
            }
            return;
        }
        int middle = (from + to) >>> 1;
        sort(rows, from, middle, order, spare);
        sort(rows, middle, to, order, spare);
        if (order.applyAsInt(rows[middle - 1], rows[middle]) > 0) {
            System.arraycopy(rows, from, spare, 0, middle - from);
            for (int first = 0, second = middle, at = from; first < middle - from; at++) {
                rows[at] = second < to && order.applyAsInt(spare[first], rows[second]) > 0
                        ? rows[second++]
                        : spare[first++];
            }
        }
    }

    /**
     * Returns the rows that a sort would put first, up to a count, of a total that the supplier gives one by one. It keeps twice the wanted
     * rows at most, and halves them whenever that is full. Equal rows keep their order.
     */
    public static int[] first(IntSupplier rows, int total, int count, IntBinaryOperator order) {
        int[] kept = Heap.ints((int) Math.min(total, 2L * count));
        int size = 0;
        int worst = -1;
        for (int i = 0; i < total; i++) {
            int row = rows.getAsInt();
            if (size == kept.length) {
                sort(kept, 0, size, order);
                size = count;
                worst = kept[count - 1];
            }
            if (worst < 0 || order.applyAsInt(row, worst) < 0) {
                kept[size++] = row;
            }
        }
        sort(kept, 0, size, order);
        return Arrays.copyOf(kept, Math.min(size, count));
    }

    /** Returns IDs as an unmodifiable list, which adopts the array. */
    public static List<Long> asIds(int[] ids) {
        return ids.length == 0 ? List.of() : new IdList(ids);
    }

    /** Returns IDs as an array, which may be the list's own and must not be written to. */
    public static int[] ofIds(List<Long> ids) {
        return ids instanceof IdList list
                ? list.ids
                : ids.stream().mapToInt(Math::toIntExact).toArray();
    }
}
