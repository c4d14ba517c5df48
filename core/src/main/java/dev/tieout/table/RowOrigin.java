package dev.tieout.table;

import dev.tieout.table.internal.text.Wording;
import org.jspecify.annotations.Nullable;

/**
 * Where a row came from. It prints as {@code return.csv, line 173}, {@code books.xlsx, sheet "Bank", row 7} or
 * {@code warehouse, row 12}.
 *
 * @param kind what the name and the number refer to
 * @param name the file's name, without its folder, or the source's
 * @param sheet the workbook's sheet, or null
 * @param number the line on which the row starts, its row in the sheet, or its position in a result; counted from 1
 */
public record RowOrigin(Kind kind, String name, @Nullable String sheet, int number) {
    /** What rows are read from. */
    public enum Kind {
        /** A file or an upload. */
        FILE,
        /** The result of a query. */
        SOURCE
    }

    /** Returns the origin of another row of the same file, sheet or result. */
    public RowOrigin at(int otherNumber) {
        return new RowOrigin(kind, name, sheet, otherNumber);
    }

    @Override
    public String toString() {
        String unit = kind == Kind.FILE && sheet == null ? ", line " : ", row ";
        return Wording.printable(name)
                + (sheet == null ? "" : ", sheet \"" + Wording.printable(sheet) + '"')
                + unit
                + number;
    }
}
