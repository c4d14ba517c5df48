package dev.tieout.query;

import dev.tieout.dialect.Keywords;
import dev.tieout.dialect.Token;
import dev.tieout.query.internal.SelectItem;
import java.util.List;
import java.util.stream.IntStream;

/** The clauses and select lists of a statement, found from its tokens alone, so that half-typed SQL has them too. */
final class Outline {
    private final List<Token> tokens;
    private final int[] closers;

    Outline(List<Token> tokens) {
        this.tokens = tokens;
        this.closers = Token.closers(tokens);
    }

    List<Token> tokens() {
        return tokens;
    }

    Token at(int index) {
        return Token.at(tokens, index);
    }

    /** Tells whether the token is this keyword, and not part of a dotted name. */
    boolean isKeyword(int index, String word) {
        return at(index).is(word) && !Keywords.isQualified(tokens, index);
    }

    /** Returns the next index at the same depth, stepping over brackets. */
    int next(int index) {
        return Math.min(closers[index] + 1, tokens.size());
    }

    /** Returns where the clause that holds this index ends. */
    int endOfClause(int index) {
        int end = index;
        while (end < tokens.size() && at(end).nesting() >= 0 && !Keywords.startsClause(tokens, end)) {
            end = next(end);
        }
        return end;
    }

    /** Returns the index of the SELECT that names the columns of the query that starts here, or -1. */
    int mainSelect(int from) {
        int i = from;
        while (at(i).isAny("(", "WITH")) {
            if (at(i).is("(")) {
                i++;
            } else {
                do {
                    i = next(i);
                } while (i < tokens.size()
                        && at(i).nesting() >= 0
                        && !at(i).isAny("SELECT", "WITH")
                        && !(at(i).is("(") && at(i - 1).is(")")));
                if (at(i).is("WITH")) {
                    return -1;
                }
            }
        }
        return at(i).is("SELECT") ? i : -1;
    }

    List<SelectItem> items(int select) {
        return select < 0 ? List.of() : SelectItem.listAfter(tokens, closers, select);
    }

    /** Returns the items of every select list, inner ones included. */
    List<SelectItem> allItems() {
        return IntStream.range(0, tokens.size())
                .filter(i -> isKeyword(i, "SELECT"))
                .boxed()
                .flatMap(i -> items(i).stream())
                .toList();
    }
}
