package dev.tieout.file.internal.spelling;

import dev.tieout.table.internal.column.Column;
import org.jspecify.annotations.Nullable;

/** Reads a column's text as one kind of value. */
public interface TypeReader {
    /** Whether a stripped cell could be such a value. */
    boolean accepts(String cell);

    /** Returns null if it does not accept every cell, and throws if it does but they can be read in several ways. */
    @Nullable
    Column read();
}
