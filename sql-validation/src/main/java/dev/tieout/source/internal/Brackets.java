package dev.tieout.source.internal;

import dev.tieout.dialect.Token;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Finds brackets that have no partner. */
public final class Brackets {
    private Brackets() {}

    /** Returns the refusal of the first bracket that has no partner of its own shape. */
    public static Optional<Refusal> unbalanced(List<Token> tokens) {
        Deque<Token> open = new ArrayDeque<>();
        for (Token token : tokens) {
            if (token.nesting() > 0) {
                open.push(token);
            } else if (token.nesting() < 0
                    && (open.isEmpty() || "([{".indexOf(open.pop().value()) != ")]}".indexOf(token.value()))) {
                return Optional.of(
                        new Refusal(token, "Unbalanced brackets: this " + token.text() + " closes nothing."));
            }
        }
        return Optional.ofNullable(open.peek())
                .map(token -> new Refusal(token, "Unbalanced brackets: this " + token.text() + " is never closed."));
    }
}
