package dev.tieout.file.internal.spelling;

import dev.tieout.table.ColumnType;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A cell that may be a date or a timestamp. Only its column can settle the order of day and month. */
record SpelledDate(
        SpelledDay day, @Nullable LocalTime time, @Nullable ZoneOffset offset) {
    ColumnType type() {
        return offset != null ? ColumnType.TIMESTAMP_TZ : time != null ? ColumnType.TIMESTAMP_NTZ : ColumnType.DATE;
    }

    Object value(DateOrder order, ColumnType type) {
        LocalDate date = Objects.requireNonNull(day.readings().get(order));
        if (type == ColumnType.DATE) {
            return date;
        }
        LocalDateTime local = date.atTime(time == null ? LocalTime.MIDNIGHT : time);
        return type == ColumnType.TIMESTAMP_NTZ ? local : local.toInstant(offset == null ? ZoneOffset.UTC : offset);
    }
}
