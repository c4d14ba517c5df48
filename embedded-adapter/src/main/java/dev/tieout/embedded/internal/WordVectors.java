package dev.tieout.embedded.internal;

import dev.tieout.embedded.internal.expr.Type;
import dev.tieout.embedded.internal.expr.Type.Kind;
import dev.tieout.embedded.internal.expr.Wire;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.WordBuilder;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Heap;
import java.nio.LongBuffer;
import java.time.ZoneOffset;
import java.util.BitSet;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/** Turns vectors of anything but texts into columns. */
record WordVectors(Type type, Driver driver) {
    /** Returns the SQL that gives a value in the form that {@link #read} takes. */
    String select(String value) {
        return switch (type.kind()) {
            case FLOAT, BOOLEAN -> value;
            case DATE -> "CAST(" + value + " - DATE '1970-01-01' AS BIGINT)";
            case NUMBER ->
                "CAST(" + value + " AS "
                        + Type.number(hasOneWord() ? Type.NARROW_DIGITS : Type.MAX_DIGITS, type.scale())
                                .sql() + ")";
            default -> "CAST(" + value + " AS HUGEINT)";
        };
    }

    private boolean hasOneWord() {
        return type.is(Kind.DATE) || (type.is(Kind.NUMBER) && type.precision() <= Type.NARROW_DIGITS);
    }

    Column empty() {
        return new WordBuilder(type.columnType(), 0, type.scale()).build();
    }

    Column read(DuckDBReadableVector vector) {
        BitSet nulls = driver.nulls(vector);
        long[] values = type.is(Kind.FLOAT) || type.is(Kind.BOOLEAN) ? null : asLongs(vector, nulls);
        if (values == null) {
            return cellByCell(vector, nulls);
        }
        Heap.reserve(8L * values.length);
        int scale = type.isTimestamp() ? dropZeros(values) : type.scale();
        return new WordColumn(type.columnType(), scale, values, values.length, nulls);
    }

    /** Returns the values, with 0 for NULL, unless one of them needs over 64 bits. */
    private long @Nullable [] asLongs(DuckDBReadableVector vector, BitSet nulls) {
        LongBuffer cells = driver.cells(vector).asLongBuffer();
        long[] values = new long[(int) vector.rowCount()];
        if (hasOneWord()) {
            cells.get(values);
        } else {
            for (int row = 0; row < values.length; row++) {
                values[row] = cells.get(2 * row);
                if (cells.get(2 * row + 1) != values[row] >> 63 && !nulls.get(row)) {
                    return null;
                }
            }
        }
        for (int row = nulls.nextSetBit(0); row >= 0; row = nulls.nextSetBit(row + 1)) {
            values[row] = 0;
        }
        return values;
    }

    /** Turns nanoseconds into the largest unit that holds them all, and returns its scale. */
    private static int dropZeros(long[] times) {
        int scale = 9;
        for (; scale > 0 && areThousands(times); scale -= 3) {
            for (int row = 0; row < times.length; row++) {
                times[row] /= 1000;
            }
        }
        return scale;
    }

    private static boolean areThousands(long[] values) {
        for (long value : values) {
            if (value % 1000 != 0) {
                return false;
            }
        }
        return true;
    }

    private Column cellByCell(DuckDBReadableVector vector, BitSet nulls) {
        int rows = (int) vector.rowCount();
        WordBuilder words = new WordBuilder(type.columnType(), rows, type.scale());
        for (int row = 0; row < rows; row++) {
            if (nulls.get(row)) {
                words.addNull();
                continue;
            }
            switch (type.kind()) {
                case FLOAT -> words.addDouble(vector.getDouble(row));
                case BOOLEAN -> words.addBoolean(vector.getBoolean(row));
                case NUMBER -> words.addDecimal(vector.getBigDecimal(row));
                case TIMESTAMP_NTZ -> words.add(Wire.timestamp(vector.getHugeInt(row)));
                default -> words.add(Wire.timestamp(vector.getHugeInt(row)).toInstant(ZoneOffset.UTC));
            }
        }
        return words.build();
    }
}
