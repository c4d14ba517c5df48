package dev.tieout.source.internal;

import dev.tieout.dialect.Token;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;

/**
 * Why the guard does not admit a token.
 *
 * @param pastLimit whether the cause is size or depth
 */
public record Refusal(Token token, String message, boolean pastLimit) {
    Refusal(Token token, String message) {
        this(token, message, false);
    }

    /** Returns the exception that names the place in the text. */
    public TieoutException toException(String text) {
        return new TieoutException(
                pastLimit ? Code.LIMIT_EXCEEDED : Code.INVALID_SQL,
                message + " (" + new LineIndex(text).place(token.start()) + ")");
    }
}
