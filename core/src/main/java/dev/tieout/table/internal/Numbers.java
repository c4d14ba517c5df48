package dev.tieout.table.internal;

import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Reads numeric columns as exact decimals. */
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
        if (column instanceof WordColumn words && column.type().isNumeric()) {
            return exact(words);
        }
        if (!column.hasValues()) {
            return (WordColumn) Column.ofNulls(ColumnType.NUMBER, column.size());
        }
        throw new TieoutException(
                Code.TYPE_MISMATCH,
                "Column " + Names.quote(name) + " is " + column.type() + ", but only numbers can be added up."
                        + Aligned.stranger(column, ColumnType.NUMBER));
    }

    /** As {@link #amounts}, but also refuses NaN and the infinities, which have no total. */
    public static WordColumn finite(Column column, String name) {
        int row = notFinite(column).nextSetBit(0);
        if (row >= 0) {
            throw new TieoutException(
                    Code.TYPE_MISMATCH,
                    "Column " + Names.quote(name) + " holds " + column.text(row) + " in row " + (row + 1)
                            + ", which cannot be added up.");
        }
        return amounts(column, name);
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
}
