package dev.tieout.dialect.internal.postgres;

import dev.tieout.dialect.Lexicon;
import dev.tieout.dialect.SqlCursor;
import dev.tieout.dialect.Token;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's comments nest, and only its E strings have backslash escapes. */
public final class PostgresLexicon implements Lexicon {
    private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?:[A-Za-z_\\P{ASCII}][\\w\\P{ASCII}]*+)?\\$");

    @Override
    public @Nullable Token read(SqlCursor cursor) {
        return switch (cursor.charAt(0)) {
            case '-' -> cursor.startsWith("--") ? cursor.lineComment() : null;
            case '/' -> cursor.startsWith("/*") ? cursor.nestedComment() : null;
            case '\'' -> string(cursor, 0);
            case 'E', 'e' -> cursor.charAt(1) == '\'' ? string(cursor, 1) : null;
            case '"' -> cursor.quotedName();
            case 'U', 'u' ->
                cursor.charAt(1) == '&' && cursor.charAt(2) == '"'
                        ? cursor.invalid(2, "A U&\"…\" name is not allowed. Write its characters plainly.")
                        : null;
            case '$' -> dollarString(cursor);
            default -> numberWithLetters(cursor);
        };
    }

    private static @Nullable Token dollarString(SqlCursor cursor) {
        String tag = cursor.lookingAt(DOLLAR_TAG);
        return tag == null ? null : cursor.delimitedString(tag);
    }

    private static Token string(SqlCursor cursor, int quoteOffset) {
        Token previous = cursor.previous();
        if (previous.kind() == Token.Kind.STRING && previous.text().regionMatches(true, 0, "E", 0, 1)) {
            // The server would go on reading escapes here, and its JDBC driver would not.
            return cursor.invalid(quoteOffset + 1, "An E'…' string cannot be continued by another. Join them with ||.");
        }
        return quoteOffset == 0 ? cursor.string() : cursor.escapedString(quoteOffset, body -> body.replace("''", "'"));
    }

    /** Old servers read 1e'…' as a number and an escape string; new ones read 1_000 and 0xFF as numbers. */
    private @Nullable Token numberWithLetters(SqlCursor cursor) {
        int digits = cursor.numberLength();
        if (digits == 0 || !startsWord(cursor.charAt(digits))) {
            return null;
        }
        int end = cursor.endOfLetters(digits);
        return cursor.charAt(end) == '\'' || cursor.charAt(end) == '$'
                ? cursor.invalid(end, "This number runs into a string. Put a space between them.")
                : cursor.token(Token.Kind.NUMBER, end);
    }

    @Override
    public String storedName(String unquoted) {
        return unquoted.toLowerCase(Locale.ROOT);
    }

    @Override
    public String nameOfExpression(List<Token> expression) {
        Token first = expression.get(0);
        return first.kind() == Token.Kind.WORD ? storedName(first.text()) : first.value();
    }

    @Override
    public boolean startsWord(char c) {
        return c == '_' || c >= 0x80 || Character.isLetter(c);
    }
}
