package dev.tieout.query;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/** What a parameter takes. */
public enum ParameterType {
    /** Any text. */
    STRING("a String"),
    /** A whole or decimal number, held as a {@link BigDecimal}. */
    NUMBER("a Number, such as 1250.75"),
    /** A calendar day, held as a {@link LocalDate}. */
    DATE("a Date, such as 2026-01-31");

    private final String example;

    ParameterType(String example) {
        this.example = example;
    }

    /** Returns the value as a String, BigDecimal or LocalDate. */
    static Object held(String name, @Nullable Object given) {
        Object value = Values.bindable(":" + name, given);
        if (value instanceof Double number && Double.isFinite(number)) {
            return new BigDecimal(Values.text(number));
        }
        if (value instanceof String || value instanceof BigDecimal || value instanceof LocalDate) {
            return value;
        }
        throw new TieoutException(
                Code.INVALID_PARAMETER,
                ":" + name + " cannot take "
                        + (given == null ? "null" : "this " + given.getClass().getSimpleName())
                        + ". Give a String, a finite number or a LocalDate.");
    }

    static ParameterType of(Object held) {
        return held instanceof String ? STRING : held instanceof BigDecimal ? NUMBER : DATE;
    }

    /** Returns a held value in this type. Text, as it comes from a form, is read as a plain number or an ISO date. */
    Object convert(String name, Object held) {
        if (of(held) == this) {
            return held;
        }
        String problem = ":" + name + " takes " + example + ", ";
        if (!(held instanceof String text)) {
            throw new TieoutException(
                    Code.INVALID_PARAMETER, problem + "not a " + held.getClass().getSimpleName() + ".");
        }
        try {
            return this == NUMBER ? held(name, new BigDecimal(text.strip())) : LocalDate.parse(text.strip());
        } catch (NumberFormatException | DateTimeParseException e) {
            // The cause would quote the value.
            throw new TieoutException(Code.INVALID_PARAMETER, problem + "and the text given is not one.");
        }
    }
}
