package dev.tieout.table.internal.column;

import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.text.Names;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Reads numeric columns as exact decimals, and does exact arithmetic on them. */
public final class Numbers {
    private Numbers() {}

    /** Returns a NUMBER or FLOAT column as NUMBER. NaN and the infinities become 0: see {@link #notFinite}. */
    public static WordColumn exact(WordColumn column) {
        if (column.type() != ColumnType.FLOAT) {
            return column;
        }
        WordBuilder decimals = new WordBuilder(ColumnType.NUMBER, column.size());
        for (int row = 0; row < column.size(); row++) {
            double value = column.floatAt(row);
            decimals.add(column.isNull(row) ? null : Values.shortestDecimal(Double.isFinite(value) ? value : 0));
        }
        return decimals.build();
    }

    /** Returns the rows that hold NaN or an infinity. */
    public static BitSet notFinite(Column column) {
        BitSet rows = new BitSet(0);
        if (column instanceof WordColumn floats && floats.type() == ColumnType.FLOAT) {
            for (int row = 0; row < floats.size(); row++) {
                if (!Double.isFinite(floats.floatAt(row))) {
                    rows.set(row);
                }
            }
        }
        return rows;
    }

    /** Returns a column of amounts as NUMBER, and refuses any other type. A column with no values has any type. */
    public static WordColumn amounts(Column column, String name) {
        return amounts(column, name, ColumnTable::position);
    }

    private static WordColumn amounts(Column column, String name, IntFunction<String> place) {
        if (column instanceof WordColumn words && column.type().isNumeric()) {
            return exact(words);
        }
        if (!column.hasValues()) {
            return (WordColumn) Column.ofNulls(ColumnType.NUMBER, column.size());
        }
        throw new TieoutException(
                Code.TYPE_MISMATCH,
                "Column " + Names.quote(name) + " is " + column.type() + ", but only numbers can be added up."
                        + Aligned.stranger(column, ColumnType.NUMBER, place));
    }

    /** As {@link #amounts}, but also refuses NaN and the infinities, which have no total. */
    public static WordColumn finite(Column column, String name) {
        return finite(column, name, ColumnTable::position);
    }

    /** As {@link #finite(Column, String)}, where an error gives the row's origin. */
    public static WordColumn finite(ColumnTable table, String name) {
        return finite(table.column(name), name, table::placeOf);
    }

    private static WordColumn finite(Column column, String name, IntFunction<String> place) {
        int row = notFinite(column).nextSetBit(0);
        if (row >= 0) {
            throw new TieoutException(
                    Code.TYPE_MISMATCH,
                    "Column " + Names.quote(name) + " holds " + column.text(row) + " in " + place.apply(row)
                            + ", which cannot be added up.");
        }
        return amounts(column, name, place);
    }

    public static boolean allWhole(WordColumn numbers) {
        return numbers.scale() == 0
                || IntStream.range(0, numbers.size())
                        .allMatch(
                                row -> numbers.decimal(row).stripTrailingZeros().scale() <= 0);
    }

    /** Writes whole numbers as their digits. */
    static TextColumn digits(WordColumn numbers) {
        TextBuilder texts = new TextBuilder(numbers.size());
        boolean plain = numbers.isNarrow() && numbers.scale() == 0;
        for (int row = 0; row < numbers.size(); row++) {
            texts.add(
                    numbers.isNull(row)
                            ? null
                            : plain
                                    ? Long.toString(numbers.longs()[row])
                                    : numbers.decimal(row).toBigInteger().toString());
        }
        return texts.build();
    }

    /** Totals each group's amounts. A row in a negative group is left out, NULL adds nothing, and no rows total 0. */
    public static WordColumn totals(WordColumn amounts, int[] groupOfRow, int groups) {
        return totals(amounts, groupOfRow, 0, groups);
    }

    /** As the other overload, where the rows' groups start at an offset. A row in no group below the count is left out. */
    public static WordColumn totals(WordColumn amounts, int[] groupOfRow, int offset, int groups) {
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
        return wideTotals(amounts, groupOfRow, offset, groups);
    }

    /** Adds word by word, with one word more than the amounts have, which no count of rows can overflow. */
    private static WordColumn wideTotals(WordColumn amounts, int[] groupOfRow, int offset, int groups) {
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

    /** Changes the sign of each value of a NUMBER column. */
    public static WordColumn negated(WordColumn numbers) {
        WordBuilder result = new WordBuilder(ColumnType.NUMBER, numbers.size(), numbers.scale());
        for (int row = 0; row < numbers.size(); row++) {
            if (numbers.isNull(row)) {
                result.addNull();
            } else if (numbers.isNarrow() && numbers.longs()[row] != Long.MIN_VALUE) {
                result.addScaled(-numbers.longs()[row], numbers.scale());
            } else {
                result.addDecimal(numbers.decimal(row).negate());
            }
        }
        return result.build();
    }

    /** Returns -1, 0 or 1 for a cell of a NUMBER column, and 0 for NULL. */
    public static int signum(WordColumn numbers, int row) {
        return numbers.isNarrow()
                ? Long.signum(numbers.longs()[row])
                : numbers.unscaled(row).signum();
    }

    /** Subtracts, counting one NULL as zero. */
    public static WordColumn difference(WordColumn credit, WordColumn debit) {
        WordBuilder result = new WordBuilder(ColumnType.NUMBER, credit.size(), Math.max(credit.scale(), debit.scale()));
        for (int row = 0; row < credit.size(); row++) {
            result.add(
                    credit.isNull(row) && debit.isNull(row)
                            ? null
                            : credit.decimal(row).subtract(debit.decimal(row)));
        }
        return result.build();
    }
}
