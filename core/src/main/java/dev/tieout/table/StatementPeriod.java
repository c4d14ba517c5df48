package dev.tieout.table;

import dev.tieout.table.internal.spec.Require;
import java.time.LocalDate;

/**
 * The days that a statement covers.
 *
 * @param first its first day
 * @param last its last day, which is included
 */
public record StatementPeriod(LocalDate first, LocalDate last) {
    /** Fails with INVALID_ARGUMENT if the period ends before it starts. */
    public StatementPeriod {
        Require.that(!last.isBefore(first), "A period cannot end on " + last + ", before it starts on " + first + ".");
    }

    @Override
    public String toString() {
        return first + " to " + last;
    }
}
