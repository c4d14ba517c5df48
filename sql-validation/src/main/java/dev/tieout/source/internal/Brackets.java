package dev.tieout.source.internal;

import dev.tieout.dialect.Token;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Pairs opening brackets with closing ones. */
public final class Brackets {
    private Brackets() {}

    /** Returns, for each opening bracket, the index of its closing one or else the list's size; for the rest, their own. */
    public static int[] closers(List<Token> tokens) {
        int[] closers = new int[tokens.size()];
        Arrays.setAll(closers, i -> tokens.get(i).nesting() > 0 ? tokens.size() : i);
        Deque<Integer> open = new ArrayDeque<>();
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i).nesting() > 0) {
                open.push(i);
            } else if (tokens.get(i).nesting() < 0 && !open.isEmpty()) {
                closers[open.pop()] = i;
            }
        }
        return closers;
    }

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
