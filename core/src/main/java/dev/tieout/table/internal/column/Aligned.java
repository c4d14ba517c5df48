package dev.tieout.table.internal.column;

import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.text.Wording;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Two columns in one type and layout, so that their cells can be hashed and compared directly. This is the one place
 * that knows which unlike types compare, and how.
 *
 * @param leftInvalid the left rows that equal nothing, not even NULL: NaN and the infinities
 */
public record Aligned(Column left, Column right, BitSet leftInvalid, BitSet rightInvalid) {
    private static final BitSet NONE = new BitSet(0);

    /** Aligns the columns or refuses. The labels name them in the error, such as {@code source1 "Amount"}. */
    public static Aligned of(Column left, Column right, Supplier<String> leftLabel, Supplier<String> rightLabel) {
        return of(left, right, leftLabel, rightLabel, ColumnTable::position, ColumnTable::position);
    }

    /** As the other, given how to say where a row of each side is. */
    public static Aligned of(
            Column left,
            Column right,
            Supplier<String> leftLabel,
            Supplier<String> rightLabel,
            IntFunction<String> leftPlace,
            IntFunction<String> rightPlace) {
        Aligned aligned = orNull(left, right);
        if (aligned == null) {
            throw new TieoutException(
                    Code.TYPE_MISMATCH,
                    "Cannot compare " + leftLabel.get() + " (" + left.type() + ") with " + rightLabel.get() + " ("
                            + right.type() + ")." + stranger(left, right.type(), leftPlace)
                            + stranger(right, left.type(), rightPlace));
        }
        return aligned;
    }

    /** Aligns the columns, or returns null if their types do not compare. */
    public static @Nullable Aligned orNull(Column left, Column right) {
        Column a = comparable(left, right);
        Column b = comparable(right, a);
        if (a.type() != b.type()) {
            return null;
        }
        Aligned aligned = sameType(a, b);
        return left.type() == ColumnType.FLOAT || right.type() == ColumnType.FLOAT
                ? new Aligned(aligned.left, aligned.right, Numbers.notFinite(left), Numbers.notFinite(right))
                : aligned;
    }

    /** As {@link #orNull}, but columns of one type keep it, for rows that are listed or recognised rather than matched. */
    public static @Nullable Aligned asStored(Column left, Column right) {
        return left.type() == right.type() ? sameType(left, right) : orNull(left, right);
    }

    /** Aligns columns of one type as they are stored, so that NaN equals NaN. */
    public static Aligned sameType(Column left, Column right) {
        if (left instanceof WordColumn a
                && right instanceof WordColumn b
                && (a.scale() != b.scale() || a.words().length != b.words().length)) {
            List<WordColumn> both = WordColumn.inOneLayout(List.of(a, b));
            return new Aligned(both.get(0), both.get(1), NONE, NONE);
        }
        return new Aligned(left, right, NONE, NONE);
    }

    public ColumnType type() {
        return left.type();
    }

    /** Returns the left column for side 0, and the right one for side 1. */
    public Column side(int side) {
        return side == 0 ? left : right;
    }

    /** Returns one side's column against itself. */
    public Aligned mirrored(int side) {
        BitSet invalid = side == 0 ? leftInvalid : rightInvalid;
        return new Aligned(side(side), side(side), invalid, invalid);
    }

    public Aligned swapped() {
        return new Aligned(right, left, rightInvalid, leftInvalid);
    }

    /** Returns the pair for these rows only. */
    public Aligned take(int[] leftRows, int[] rightRows) {
        return new Aligned(
                left.take(leftRows), right.take(rightRows), take(leftInvalid, leftRows), take(rightInvalid, rightRows));
    }

    private static BitSet take(BitSet set, int[] rows) {
        BitSet taken = new BitSet(0);
        for (int i = 0; i < rows.length && !set.isEmpty(); i++) {
            taken.set(i, set.get(rows[i]));
        }
        return taken;
    }

    /** Converts the column towards the other one's type, where there is a rule for it. */
    private static Column comparable(Column column, Column other) {
        ColumnType target = other.type() == ColumnType.FLOAT ? ColumnType.NUMBER : other.type();
        if (column.type() != target && !column.hasValues()) {
            return Column.ofNulls(target, column.size());
        }
        if (!(column instanceof WordColumn words)) {
            return column;
        }
        if (words.type() == ColumnType.NUMBER
                && target == ColumnType.TEXT
                && other.hasValues()
                && Numbers.allWhole(words)) {
            return Numbers.digits(words);
        }
        if (words.type() == ColumnType.DATE && target == ColumnType.TIMESTAMP_NTZ) {
            Heap.reserve(8L * words.size());
            long[] seconds = Arrays.stream(words.longs(), 0, words.size())
                    .map(day -> day * WordColumn.SECONDS_PER_DAY)
                    .toArray();
            return new WordColumn(target, 0, seconds, words.size(), words.nulls());
        }
        return Numbers.exact(words);
    }

    /** For a text column, returns a sentence that shows a value which is not of the other type. Otherwise "". */
    public static String stranger(Column column, ColumnType other, IntFunction<String> place) {
        if (!(column instanceof TextColumn texts) || other == ColumnType.TEXT) {
            return "";
        }
        Pattern shape = Pattern.compile(
                other.isNumeric()
                        ? "-?(0|[1-9]\\d*)(\\.\\d+)?"
                        : other.isTemporal() ? "\\d{4}-\\d\\d-\\d\\d([T ][\\d:.Z+-]+)?" : "(?i)true|false");
        int shown = texts.nulls().nextClearBit(0);
        for (int row = shown; row < texts.size(); row++) {
            if (!texts.isNull(row) && !shape.matcher(texts.present(row)).matches()) {
                shown = row;
                break;
            }
        }
        return shown < texts.size()
                ? " The text '" + Wording.printable(texts.present(shown)) + "' in " + place.apply(shown) + " is not a "
                        + other + "."
                : "";
    }
}
