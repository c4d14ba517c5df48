package dev.tieout.filter;

import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.spec.Require;

/** What a field is compared with: a fixed value or another column. */
public sealed interface Operand permits Field, Operand.Value {
    /**
     * Returns a field as it is, and wraps any other value.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} for null, and {@code TYPE_MISMATCH} for a value of no
     *     column type
     */
    static Operand of(Object value) {
        return value instanceof Operand operand ? operand : new Value(value);
    }

    /**
     * A fixed value.
     *
     * @param value in the class that cells of its {@link ColumnType} are read as
     */
    record Value(Object value) implements Operand {
        /** Refuses null, and values that no column holds. */
        public Value {
            Require.that(value != null, "NULL equals nothing. Use isEmpty() to find it.");
            value = Values.canonical(value);
        }

        @Override
        public String toString() {
            return value instanceof String text ? "'" + text.replace("'", "''") + "'" : Values.text(value);
        }
    }
}
