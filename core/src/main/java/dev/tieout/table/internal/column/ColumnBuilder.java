package dev.tieout.table.internal.column;

import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.rows.Rows;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Grows a column cell by cell, and refuses before the heap runs out. Not safe for several threads. */
public abstract sealed class ColumnBuilder permits TextBuilder, WordBuilder {
    final BitSet nulls = new BitSet();
    int size;

    public static ColumnBuilder of(ColumnType type, int expectedRows) {
        return type == ColumnType.TEXT ? new TextBuilder(expectedRows) : new WordBuilder(type, expectedRows);
    }

    public abstract ColumnType type();

    public final int size() {
        return size;
    }

    /** Adds null, or a value in the class that cells of this type are read as. */
    public final void add(@Nullable Object value) {
        if (value == null) {
            addNull();
        } else {
            addPresent(value);
        }
    }

    abstract void addPresent(Object value);

    public abstract void addNull();

    /** Hands the arrays to a column. The builder must not be used again. */
    public abstract Column build();

    /** Returns a copy of the first cells. */
    public final Column snapshot(int rows) {
        int[] first = Heap.guard(() -> Rows.upTo(rows));
        return build().take(first);
    }
}
