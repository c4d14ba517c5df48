package dev.tieout.query;

import static java.util.Objects.requireNonNull;

import java.util.Optional;

/**
 * A {@code :name} in a query.
 *
 * @param name without the colon; case matters
 * @param type empty until it is declared or a value is bound
 * @param description for the person who fills it in; may be empty
 */
public record Parameter(String name, Optional<ParameterType> type, String description) {
    /** Refuses null. */
    public Parameter {
        requireNonNull(name);
        requireNonNull(type);
        requireNonNull(description);
    }

    /** Returns a parameter with no description. */
    public static Parameter of(String name, ParameterType type) {
        return new Parameter(name, Optional.of(type), "");
    }

    /** Returns this parameter with a description. */
    public Parameter describedAs(String description) {
        return new Parameter(name, type, description);
    }

    @Override
    public String toString() {
        return ":" + name + type.map(known -> " " + known).orElse("")
                + (description.isEmpty() ? "" : " (" + description + ")");
    }
}
