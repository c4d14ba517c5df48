package dev.tieout.table.internal;

import dev.tieout.table.ColumnType;
import java.util.BitSet;

/** Exact totals. */
public final class Sums {
    private Sums() {}

    /** Totals each group's amounts. A row in a negative group is left out, NULL adds nothing, and no rows total 0. */
    public static WordColumn byGroup(WordColumn amounts, int[] groupOfRow, int groups) {
        return byGroup(amounts, groupOfRow, 0, groups);
    }

    /** As the other overload, where the rows' groups start at an offset. A row in no group below the count is left out. */
    public static WordColumn byGroup(WordColumn amounts, int[] groupOfRow, int offset, int groups) {
        if (amounts.isNarrow()) {
            long[] values = amounts.longs();
            long[] totals = WideWords.allocate(1, groups)[0];
            long overflow = 0;
            for (int row = 0; row < amounts.size(); row++) {
                int group = groupOfRow[offset + row];
                if (group >= 0 && group < groups) {
                    long total = totals[group] + values[row];
                    overflow |= (totals[group] ^ total) & (values[row] ^ total);
                    totals[group] = total;
                }
            }
            if (overflow >= 0) {
                return new WordColumn(ColumnType.NUMBER, amounts.scale(), totals, groups, new BitSet());
            }
        }
        return wide(amounts, groupOfRow, offset, groups);
    }

    /** Adds word by word, with one word more than the amounts have, which no count of rows can overflow. */
    private static WordColumn wide(WordColumn amounts, int[] groupOfRow, int offset, int groups) {
        long[][] values = WideWords.widened(amounts.words(), amounts.words().length + 1, amounts.size());
        long[][] totals = WideWords.allocate(values.length, groups);
        for (int row = 0; row < amounts.size(); row++) {
            int group = groupOfRow[offset + row];
            long carry = 0;
            for (int word = values.length - 1; word >= 0 && group >= 0 && group < groups; word--) {
                long a = totals[word][group];
                long b = values[word][row];
                long sum = a + b + carry;
                carry = ((a & b) | ((a | b) & ~sum)) >>> 63;
                totals[word][group] = sum;
            }
        }
        return new WordColumn(ColumnType.NUMBER, amounts.scale(), totals, groups, new BitSet());
    }
}
