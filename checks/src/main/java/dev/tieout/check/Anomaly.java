package dev.tieout.check;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a check does not hold.
 *
 * @param kind what it is about
 * @param message a sentence with the values in it
 * @param subject the group or the row's key, as in {@code COUNTRY = 'PT'}; empty when it is about the whole table
 * @param targetValue in the class that its column type names; empty for NULL, or when there is no single value
 * @param referenceValue likewise; for a metric, the observation that it was compared with
 */
public record Anomaly(
        Kind kind, String message, String subject, Optional<Object> targetValue, Optional<Object> referenceValue) {
    /** What an anomaly is about. */
    public enum Kind {
        /** An aggregate, a count, or the set of columns. */
        SHAPE,
        /** A row that only the target has. */
        ADDED,
        /** A row that only the reference has. */
        REMOVED,
        /** A field of a row that both have. */
        CHANGED
    }

    static Anomaly shape(String message, String subject, @Nullable Object target, @Nullable Object reference) {
        return new Anomaly(Kind.SHAPE, message, subject, Optional.ofNullable(target), Optional.ofNullable(reference));
    }

    @Override
    public String toString() {
        return message;
    }
}
