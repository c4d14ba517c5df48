package dev.tieout.table;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;

/** What a column holds. Any cell may also be NULL. */
public enum ColumnType {
    /** Unicode text, compared and ordered by code point. Cells read as {@link String}. */
    TEXT,
    /** An exact decimal: 1.5 equals 1.50. Cells read as {@link BigDecimal}, all at the column's largest scale. */
    NUMBER,
    /** A double, compared through its shortest decimal form. NaN and the infinities equal nothing. */
    FLOAT,
    /** A calendar day. Cells read as {@link LocalDate}. */
    DATE,
    /** A date and time without a zone, to the nanosecond. Cells read as {@link LocalDateTime}. */
    TIMESTAMP_NTZ,
    /** A point in time, to the nanosecond. Cells read as {@link Instant}. */
    TIMESTAMP_TZ,
    /** True or false. Cells read as {@link Boolean}. */
    BOOLEAN;

    /** Returns whether this is NUMBER or FLOAT. */
    public boolean isNumeric() {
        return this == NUMBER || this == FLOAT;
    }

    /** Returns whether this is DATE or one of the timestamps. */
    public boolean isTemporal() {
        return this == DATE || this == TIMESTAMP_NTZ || this == TIMESTAMP_TZ;
    }
}
