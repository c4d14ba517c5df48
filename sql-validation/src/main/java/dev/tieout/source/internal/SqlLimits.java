package dev.tieout.source.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.dialect.Keywords;
import dev.tieout.dialect.Token;
import java.util.List;
import java.util.Optional;

/** How long and how deeply nested SQL may be. */
public final class SqlLimits {
    static final String TOO_LONG = "The SQL is longer than the limit of 1 MB.";

    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_DEPTH = 100;

    private SqlLimits() {}

    static boolean isTooLong(String sql) {
        return sql.length() > MAX_BYTES / 3 && (sql.length() > MAX_BYTES || sql.getBytes(UTF_8).length > MAX_BYTES);
    }

    /** Returns the refusal of tokens that are past a limit. */
    public static Optional<Refusal> check(List<Token> tokens) {
        if (Token.at(tokens, 0).kind() == Token.Kind.INVALID
                && tokens.get(0).value().equals(TOO_LONG)) {
            return Optional.of(new Refusal(tokens.get(0), TOO_LONG, true));
        }
        int brackets = 0;
        int cases = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            brackets = Math.max(0, brackets + token.nesting());
            if (token.isAny("CASE", "END") && !Keywords.isQualified(tokens, i)) {
                cases = Math.max(0, cases + (token.is("CASE") ? 1 : -1));
            }
            if (brackets + cases > MAX_DEPTH) {
                String message = "The SQL is nested deeper than the limit of 100. Move inner parts into WITH clauses.";
                return Optional.of(new Refusal(token, message, true));
            }
        }
        return Optional.empty();
    }
}
