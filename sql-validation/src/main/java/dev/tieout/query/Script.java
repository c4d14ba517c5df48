package dev.tieout.query;

import dev.tieout.dialect.Token;
import dev.tieout.dialect.Token.Kind;
import dev.tieout.source.Dialect;
import dev.tieout.source.internal.Lexer;
import java.util.ArrayList;
import java.util.List;

/**
 * A text cut at its semicolons and markers.
 *
 * @param queries the statements before the first marker
 * @param afterMarker the statements after it, of which the first should be the conditions
 */
record Script(List<Statement> queries, List<Token> markers, List<Statement> afterMarker) {
    /**
     * One or more tokens.
     *
     * @param from where its text starts, leading comments included
     * @param closed whether a semicolon ends it
     */
    record Statement(List<Token> tokens, Dialect dialect, int from, boolean closed) {
        Token first() {
            return tokens.get(0);
        }

        Token last() {
            return tokens.get(tokens.size() - 1);
        }
    }

    /** Reads the first query in one dialect, later ones in the other, and the conditions in Snowflake's. */
    static Script split(String text, Dialect first, Dialect second) {
        Script script = new Script(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        int from = 0;
        Token token;
        do {
            boolean beforeMarker = script.markers.isEmpty();
            Dialect dialect = !beforeMarker ? Dialect.SNOWFLAKE : script.queries.isEmpty() ? first : second;
            Lexer lexer = new Lexer(text, dialect, from);
            List<Token> tokens = new ArrayList<>();
            for (token = lexer.next(); !endsStatement(token); token = lexer.next()) {
                tokens.add(token);
            }
            if (!tokens.isEmpty()) {
                (beforeMarker ? script.queries : script.afterMarker)
                        .add(new Statement(tokens, dialect, from, token.is(";")));
            }
            if (token.kind() == Kind.MARKER) {
                script.markers.add(token);
            }
            from = token.end();
        } while (token.kind() != Kind.NONE);
        return script;
    }

    private static boolean endsStatement(Token token) {
        return token.kind() == Kind.NONE || token.kind() == Kind.MARKER || token.is(";");
    }
}
