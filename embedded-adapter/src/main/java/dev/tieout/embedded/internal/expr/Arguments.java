package dev.tieout.embedded.internal.expr;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;

/** The values of one row, for a routine. None is NULL. An instant is given as its time in UTC. */
public final class Arguments {
    private static final BigDecimal LARGEST = BigDecimal.valueOf(Integer.MAX_VALUE - 1);

    private final Object[] values;

    Arguments(Object[] values) {
        this.values = values;
    }

    public int size() {
        return values.length;
    }

    public String text(int index) {
        return (String) values[index];
    }

    public String text(int index, String otherwise) {
        return index < values.length ? text(index) : otherwise;
    }

    public BigDecimal number(int index) {
        return (BigDecimal) values[index];
    }

    /** Returns a number as a position or length. One that is beyond any text counts as very large. */
    public int integer(int index) {
        return number(index).min(LARGEST).max(LARGEST.negate()).intValue();
    }

    public int integer(int index, int otherwise) {
        return index < values.length ? integer(index) : otherwise;
    }

    public double floating(int index) {
        return (Double) values[index];
    }

    public LocalDate date(int index) {
        return (LocalDate) values[index];
    }

    public LocalDateTime timestamp(int index) {
        return (LocalDateTime) values[index];
    }
}
