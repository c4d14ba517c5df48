package dev.tieout.source.internal;

import dev.tieout.dialect.Keywords;
import dev.tieout.dialect.Token;
import dev.tieout.dialect.Token.Kind;
import dev.tieout.source.Dialect;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Admits one query, or one expression, that only reads. It works on tokens, so it needs no grammar to be right. */
public final class Guard {
    private static final Set<String> WRITES = Set.of(
            "INSERT", "UPDATE", "DELETE", "MERGE", "DROP", "CREATE", "ALTER", "TRUNCATE", "GRANT", "REVOKE", "CALL");
    private static final String ONLY_READS = " is not allowed: only a query that reads (SELECT or WITH) can run.";

    private final List<Token> tokens;
    private final Dialect dialect;
    private final List<Refusal> refusals = new ArrayList<>();
    /** The bracket depths at which a WITH has begun and its main query has not. */
    private final BitSet inWithClause = new BitSet();

    private int depth;

    private Guard(List<Token> tokens, Dialect dialect) {
        this.tokens = tokens;
        this.dialect = dialect;
    }

    /** Returns the query's tokens without final semicolons, or throws the first refusal. */
    public static List<Token> requireQuery(String text, List<Token> tokens, Dialect dialect) {
        int end = tokens.size();
        while (Token.at(tokens, end - 1).is(";")) {
            end--;
        }
        List<Token> query = tokens.subList(0, end);
        require(text, checkQuery(query, dialect));
        return query;
    }

    /** Throws the first of the refusals, if there is one. */
    public static void require(String text, List<Refusal> refusals) {
        if (!refusals.isEmpty()) {
            throw refusals.get(0).toException(text);
        }
    }

    /** Returns everything that is refused in one query, given without its semicolon. */
    public static List<Refusal> checkQuery(List<Token> tokens, Dialect dialect) {
        Optional<Refusal> pastLimit = SqlLimits.check(tokens);
        if (pastLimit.isPresent()) {
            return List.of(pastLimit.get());
        }
        Guard guard = new Guard(tokens, dialect);
        int first = 0;
        while (Token.at(tokens, first).is("(")) {
            first++;
        }
        Token opening = Token.at(tokens, first);
        if (opening.kind() == Kind.NONE) {
            return List.of(new Refusal(Token.at(tokens, 0), "Invalid query: there is no SELECT."));
        }
        if (!opening.isAny("SELECT", "WITH") && opening.kind() != Kind.INVALID) {
            return List.of(new Refusal(opening, word(opening) + ONLY_READS));
        }
        for (int i = 0; i < tokens.size(); i++) {
            guard.check(i);
            if (tokens.get(i).kind() == Kind.VARIABLE) {
                guard.refuse(
                        i,
                        "A query takes no {{ variable }}. Write :"
                                + tokens.get(i).value() + " instead.");
            }
        }
        return guard.refusals;
    }

    /** Returns everything that keeps the tokens from being one balanced expression that only reads. */
    public static List<Refusal> checkExpression(List<Token> tokens, Dialect dialect) {
        Optional<Refusal> pastLimit = SqlLimits.check(tokens);
        if (pastLimit.isPresent()) {
            return List.of(pastLimit.get());
        }
        if (tokens.isEmpty()) {
            return List.of(new Refusal(Token.NONE, "The expression is empty."));
        }
        Guard guard = new Guard(tokens, dialect);
        for (int i = 0; i < tokens.size(); i++) {
            guard.check(i);
            Token token = tokens.get(i);
            if (token.kind() == Kind.PARAMETER) {
                guard.refuse(i, "An expression takes no " + token.text() + " parameter.");
            } else if (guard.depth == 0
                    && (token.isAny(",", "WITH") || Keywords.startsClause(tokens, i))
                    && !Token.at(tokens, i + 1).is("TIME")) {
                guard.refuse(
                        i, word(token) + " is not allowed here: give one expression. A subquery needs parentheses.");
            }
        }
        Brackets.unbalanced(tokens).ifPresent(refusal -> guard.refusals.add(0, refusal));
        return guard.refusals;
    }

    /** Refuses a value that {@code IDENTIFIER(:name)} would turn into a call of a function with effects. */
    public static void requireHarmlessName(
            String text, List<Token> tokens, int index, @Nullable Object value, Dialect dialect) {
        if (value instanceof String name && isNameArgument(tokens, index) && namesEffect(name, dialect)) {
            throw new Refusal(
                            tokens.get(index),
                            "The name bound to " + tokens.get(index).text() + ONLY_READS)
                    .toException(text);
        }
    }

    private void check(int i) {
        Token token = tokens.get(i);
        switch (token.kind()) {
            case INVALID -> refuse(i, token.value());
            case MARKER ->
                refuse(i, "#[MATCH] is not allowed here: it belongs after the two queries of a cross-check.");
            case SYMBOL -> checkSymbol(i, token);
            case WORD -> checkWord(i, token);
            case QUOTED -> checkCall(i, token);
            case STRING -> {
                if (isNameArgument(tokens, i) && namesEffect(token.value(), dialect)) {
                    refuse(i, token.text() + ONLY_READS);
                }
            }
            case NUMBER, PARAMETER, VARIABLE, COMMENT, NONE -> {}
        }
        dialect.guardRules().refusal(tokens, i).ifPresent(reason -> refuse(i, reason));
    }

    private void checkSymbol(int i, Token token) {

        if (token.nesting() < 0) {
            inWithClause.clear(depth);
        }
        depth = Math.max(0, depth + token.nesting());
        if (token.is(";")) {
            Token next = at(i + 1);
            String second = next.kind() == Kind.WORD ? "A second statement, " + next.value() + "," : "A semicolon";
            refuse(next.kind() == Kind.WORD ? i + 1 : i, second + " is not allowed here: only one query can run.");
        }
    }

    private void checkWord(int i, Token token) {
        checkCall(i, token);
        if (Keywords.isQualified(tokens, i)) {
            return;
        }
        Token next = at(i + 1);
        if (token.is("WITH") && (i == 0 || at(i - 1).is("("))) {
            inWithClause.set(depth);
        } else if (token.is("SELECT")) {
            inWithClause.clear(depth);
        } else if (token.is("INTO") && !at(i - 1).isAny("INSERT", "MERGE")) {
            refuse(i, "INTO" + ONLY_READS);
        } else if (token.is("FOR") && isLock(i + 1)) {
            String lock = next.is("NO") ? "NO KEY UPDATE" : next.is("KEY") ? "KEY SHARE" : next.value();
            refuse(i, "FOR " + lock + " is not allowed: it locks rows, and a query may only read.");
        } else if (token.is("PROCEDURE") && at(i - 1).is("AS") && inWithClause.get(depth)) {
            refuse(i, "WITH … AS PROCEDURE" + ONLY_READS);
        } else if (WRITES.contains(token.value()) && startsStatement(i)) {
            refuse(i, token.value() + ONLY_READS);
        }
    }

    /** After PIVOT's FOR, these words can be columns. */
    private boolean isLock(int i) {
        return at(i).is("UPDATE")
                || (at(i).isAny("SHARE", "KEY", "NO") && !at(i + 1).is("IN"));
    }

    /** Tells a statement from a function, column or alias that is spelled like one. */
    private boolean startsStatement(int i) {
        Token token = at(i);
        Token before = at(i - 1);
        Token next = at(i + 1);
        if (before.isAny("FOR", "KEY")
                && token.is("UPDATE")
                && (before.is("FOR") || at(i - 3).is("FOR"))) {
            return false; // Reported as a lock.
        }
        if (next.isAny("INTO", "TABLE")) {
            return true;
        }
        if (inWithClause.get(depth)) {
            return !(before.isAny("WITH", "RECURSIVE", ",") && next.isAny("AS", "("));
        }
        if (token.isAny("CALL", "MERGE", "TRUNCATE")) {
            return false; // Common as names, and statements only in the places above.
        }
        if (before.isAny("(", ";", "->>") || i == 0) {
            boolean bodyOfCte = before.is("(") && at(i - 2).isAny("AS", "MATERIALIZED");
            return bodyOfCte || next.is("FROM") || (next.isName() && !Keywords.expectsOperand(next));
        }
        return !Keywords.expectsOperand(before);
    }

    private void checkCall(int i, Token name) {
        // A dotted name counts too: seq.NEXTVAL is a call, and PostgreSQL reads (x).f as f(x).
        boolean dotted = at(i - 1).is(".");
        boolean called = dotted || at(i + 1).is("(");
        if (called && hasEffects(name, dialect)) {
            refuse(i, name.value() + " is not allowed: it can change data or act outside the query.");
        }
    }

    private static boolean isNameArgument(List<Token> tokens, int index) {
        return Token.at(tokens, index - 1).is("(")
                && Token.at(tokens, index - 2).isAny("IDENTIFIER", "TABLE");
    }

    private static boolean namesEffect(String name, Dialect dialect) {
        return Lexer.tokens(name, dialect).stream().anyMatch(part -> part.isName() && hasEffects(part, dialect));
    }

    private static boolean hasEffects(Token name, Dialect dialect) {
        return dialect.guardRules().hasEffects(name.value().toUpperCase(Locale.ROOT));
    }

    private static String word(Token token) {
        return token.kind() == Kind.WORD ? token.value() : token.kind() == Kind.STRING ? "A string" : token.text();
    }

    private Token at(int i) {
        return Token.at(tokens, i);
    }

    private void refuse(int i, String message) {
        if (refusals.isEmpty()
                || refusals.get(refusals.size() - 1).token().start()
                        != tokens.get(i).start()) {
            refusals.add(new Refusal(tokens.get(i), message));
        }
    }
}
