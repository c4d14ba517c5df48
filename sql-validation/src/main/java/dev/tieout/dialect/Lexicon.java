package dev.tieout.dialect;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a database cuts SQL into comments, strings and names. The guard is only as right as this: text that the database
 * might read in another way must become an {@linkplain SqlCursor#invalid invalid token}.
 */
public interface Lexicon {
    /**
     * Reads the comment, string or quoted name that starts at the cursor, or any other token that is peculiar to this
     * database. Returns null for a word, number, parameter or symbol, which Tieout reads alike in every dialect.
     */
    @Nullable
    Token read(SqlCursor cursor);

    /** Returns an unquoted name as the database stores it. */
    String storedName(String unquoted);

    /** Returns the name of an output column that has no alias and is no plain column. By default it is its text. */
    default String nameOfExpression(List<Token> expression) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < expression.size(); i++) {
            Token token = expression.get(i);
            text.append(i > 0 && expression.get(i - 1).end() < token.start() ? " " : "")
                    .append(token.text());
        }
        return storedName(text.toString());
    }

    /** Tells whether an unquoted name can start with this character. */
    default boolean startsWord(char c) {
        return c == '_' || Character.isLetter(c);
    }

    /** Tells whether a character beyond ASCII's white space parts tokens too. */
    default boolean isOtherSpace(char c) {
        return false;
    }
}
