package dev.tieout.match.internal;

import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.KeySieve;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/** Narrows a pass to the items that matter to a few, so that explaining one row does not index a million. */
final class CandidateSieve {
    /** The windows of more rows leave few items out. */
    private static final int MOST_WINDOWS = 32;

    private final BoundPass pass;
    private final List<Aligned> keys;
    private final Job job;

    /** What each row of a side reaches: a left one its own value, and a right one its window. */
    private record Reach(WordColumn values, Window window, int side) {
        long low(int row) {
            return side == 0 ? values.longs()[row] : window.low(values.longs()[row]);
        }

        long high(int row) {
            return side == 0 ? values.longs()[row] : window.high(values.longs()[row]);
        }

        /** Returns the test of whether a row overlaps one of some rows of another. NULL is left to the keys. */
        IntPredicate overlapping(Reach other, int[] rows) {
            long[] lows = Arrays.stream(rows).mapToLong(other::low).toArray();
            long[] highs = Arrays.stream(rows).mapToLong(other::high).toArray();
            return row -> {
                long low = low(row);
                long high = high(row);
                int i = 0;
                while (i < lows.length && (lows[i] > high || highs[i] < low)) {
                    i++;
                }
                return i < lows.length || values.isNull(row);
            };
        }
    }

    CandidateSieve(BoundPass pass, Job job) {
        this.pass = pass;
        this.keys = BoundPass.keys(pass.conditions, job);
        this.job = job;
    }

    /** Returns the items of a side that equal one of these or are its candidates, and perhaps others. These are of one side. */
    BitSet itemsLike(int[] items, int side) {
        int ownSide = items[0] < pass.leftCount ? 0 : 1;
        int[] own = Rows.shifted(items, 0, -pass.start(ownSide));
        BitSet rows = new KeySieve(keysOf(ownSide), own).sift(keysOf(side), pass.count(side), job);
        for (BoundCondition condition : pass.conditions) {
            Window window = condition.window();
            if (own.length <= MOST_WINDOWS
                    && window != null
                    && condition.values().side(side) instanceof WordColumn values
                    && values.isNarrow()) {
                IntPredicate isNear = new Reach(values, window, side)
                        .overlapping(new Reach((WordColumn) condition.values().side(ownSide), window, ownSide), own);
                BitSet soFar = rows;
                rows = Rows.matching(values.size(), row -> soFar.get(row) && isNear.test(row), job);
            }
        }
        if (side == 0) {
            return rows;
        }
        BitSet passed = new BitSet();
        pass.addRightRows(rows, passed);
        return passed;
    }

    private List<Column> keysOf(int side) {
        return keys.stream().map(key -> key.side(side)).toList();
    }
}
