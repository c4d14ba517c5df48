package dev.tieout.dialect;

import java.util.List;
import java.util.Optional;

/**
 * What the guard refuses in one dialect. In every dialect it refuses a second statement, writes, DDL, {@code INTO} and
 * row locks.
 */
public interface GuardRules {
    /** The reason to give for a bind that has no name. */
    String POSITIONAL_BIND = "A positional bind is not allowed. Name the parameter, as in :StartDate.";

    /** The reason to give for a JDBC escape. */
    String JDBC_ESCAPE = "{ is not allowed: the JDBC driver would rewrite what follows it.";

    /**
     * Tells whether a built-in function changes something, reaches outside the database, or runs SQL held in a string.
     *
     * @param function in upper case
     */
    boolean hasEffects(String function);

    /**
     * Returns why the word or symbol at an index is refused, if it is. By default that holds for {@code ?} and
     * <code>&#123;</code>, which JDBC drivers rewrite.
     */
    default Optional<String> refusal(List<Token> tokens, int index) {
        Token token = tokens.get(index);
        return token.is("?")
                ? Optional.of(POSITIONAL_BIND)
                : token.is("{") ? Optional.of(JDBC_ESCAPE) : Optional.empty();
    }
}
