package dev.tieout.table;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One row of a table, as a function that derives a column sees it. */
public interface Row {
    /**
     * Returns the cell in the class that its {@link ColumnType} names, or null for NULL.
     *
     * @throws TieoutException with {@code UNKNOWN_COLUMN} if the name fits no column, or several
     */
    @Nullable
    Object value(String column);

    /**
     * Returns the cell of any type as plain text, or null for NULL.
     *
     * @throws TieoutException with {@code UNKNOWN_COLUMN} if the name fits no column, or several
     */
    @Nullable
    String text(String column);

    /**
     * Returns the cell of a NUMBER column, or null for NULL.
     *
     * @throws TieoutException with {@code UNKNOWN_COLUMN} if the name fits no column, or several, and
     *     {@code TYPE_MISMATCH} for a column of another type
     */
    @Nullable
    BigDecimal number(String column);

    /**
     * Returns the cell of a DATE column, or null for NULL.
     *
     * @throws TieoutException with {@code UNKNOWN_COLUMN} if the name fits no column, or several, and
     *     {@code TYPE_MISMATCH} for a column of another type
     */
    @Nullable
    LocalDate date(String column);

    /** Returns the file and line, or the source and position, that the row came from. */
    default Optional<RowOrigin> origin() {
        return Optional.empty();
    }
}
