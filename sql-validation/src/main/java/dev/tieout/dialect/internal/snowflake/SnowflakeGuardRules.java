package dev.tieout.dialect.internal.snowflake;

import dev.tieout.dialect.GuardRules;
import dev.tieout.dialect.Keywords;
import dev.tieout.dialect.Token;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Snowflake chains statements with an operator, and has braces in its own syntax. */
public final class SnowflakeGuardRules implements GuardRules {
    private static final Pattern EFFECTS = Pattern.compile("SYSTEM\\$.*|NEXTVAL|GETNEXTVAL|TO_QUERY", Pattern.DOTALL);

    @Override
    public boolean hasEffects(String function) {
        return EFFECTS.matcher(function).matches();
    }

    @Override
    public Optional<String> refusal(List<Token> tokens, int index) {
        Token token = tokens.get(index);
        if (token.is("->>")) {
            return Optional.of("->> is not allowed: it chains statements, and only one query can run.");
        }
        boolean numbered = token.is(":")
                && Token.at(tokens, index + 1).kind() == Token.Kind.NUMBER
                && Keywords.expectsOperand(Token.at(tokens, index - 1));
        return token.is("?") || numbered ? Optional.of(POSITIONAL_BIND) : Optional.empty();
    }
}
