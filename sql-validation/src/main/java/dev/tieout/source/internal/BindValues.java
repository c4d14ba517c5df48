package dev.tieout.source.internal;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.Values;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The few Java types that travel as binds, and how the others become one of them. */
public final class BindValues {
    private BindValues() {}

    /**
     * Returns null or a String, BigDecimal, Double, Boolean, LocalDate, LocalDateTime or Instant.
     *
     * @param name what a message calls the value
     */
    public static @Nullable Object normalise(String name, @Nullable Object value) {
        if (value == null) {
            return null;
        }
        if (Values.typeOf(value.getClass()) == null) {
            throw new TieoutException(
                    Code.INVALID_PARAMETER,
                    name + " cannot take a " + value.getClass().getName()
                            + ". Give a String, a number or a java.time value such as LocalDate.");
        }
        Object canonical = Values.canonical(value);
        return canonical instanceof BigDecimal number && number.scale() < 0 ? number.setScale(0) : canonical;
    }

    /** Returns a normalised value as a message shows it: like a SQL literal, but never sent to a database. */
    public static String show(@Nullable Object value) {
        if (value == null) {
            return "NULL";
        }
        String text = Values.text(value);
        return value instanceof Number || value instanceof Boolean ? text : "'" + text.replace("'", "''") + "'";
    }
}
