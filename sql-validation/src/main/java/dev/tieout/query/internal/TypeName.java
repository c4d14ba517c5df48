package dev.tieout.query.internal;

import dev.tieout.dialect.Token;
import dev.tieout.dialect.Token.Kind;
import java.util.ArrayList;
import java.util.List;

/**
 * A data type as it is written in a cast.
 *
 * @param name its words in upper case, such as {@code DOUBLE PRECISION}
 * @param arguments what stands in its parentheses, without commas
 * @param end the index of the first token after it
 */
public record TypeName(String name, List<Token> arguments, int end) {
    /** Reads the type that starts at an index. */
    public static TypeName read(List<Token> tokens, int start) {
        StringBuilder name = new StringBuilder(tokens.get(start).value());
        int i = start + 1;
        if (Token.at(tokens, i).isAny("PRECISION", "VARYING")) {
            name.append(' ').append(tokens.get(i++).value());
        }
        List<Token> arguments = new ArrayList<>();
        if (Token.at(tokens, i).is("(")) {
            int depth = 0;
            do {
                Token token = tokens.get(i++);
                depth += token.nesting();
                if (token.nesting() == 0 && !token.is(",")) {
                    arguments.add(token);
                }
            } while (depth > 0 && i < tokens.size());
        }
        if (Token.at(tokens, i).isAny("WITH", "WITHOUT")
                && Token.at(tokens, i + 1).isAny("TIME", "LOCAL")) {
            do {
                name.append(' ').append(tokens.get(i++).value());
            } while (Token.at(tokens, i).isAny("LOCAL", "TIME", "ZONE"));
        }
        return new TypeName(name.toString(), arguments, i);
    }

    static boolean isIntervalUnit(Token token) {
        return token.kind() == Kind.WORD && token.value().matches("(YEAR|QUARTER|MONTH|WEEK|DAY|HOUR|MINUTE|SECOND)S?");
    }
}
