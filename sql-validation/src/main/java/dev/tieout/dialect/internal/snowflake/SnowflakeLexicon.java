package dev.tieout.dialect.internal.snowflake;

import dev.tieout.dialect.Lexicon;
import dev.tieout.dialect.SqlCursor;
import dev.tieout.dialect.Token;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Snowflake's comments do not nest, and its strings have backslash escapes. */
public final class SnowflakeLexicon implements Lexicon {
    private static final Pattern UNQUOTED_PATH = Pattern.compile("@[^\\s;,()'\"@]*?(?://|/\\*|--|\\$\\$)|://");

    @Override
    public @Nullable Token read(SqlCursor cursor) {
        return switch (cursor.charAt(0)) {
            case '-' -> cursor.startsWith("--") ? lineComment(cursor) : null;
            case '/' ->
                cursor.startsWith("//") ? lineComment(cursor) : cursor.startsWith("/*") ? cursor.blockComment() : null;
            case '\'' -> cursor.escapedString(0, Escapes::resolve);
            case '"' -> cursor.quotedName();
            case '$' -> cursor.startsWith("$$") ? cursor.delimitedString("$$") : null;
            case '@', ':' -> unquotedPath(cursor);
            default -> null;
        };
    }

    private static Token lineComment(SqlCursor cursor) {
        Token comment = cursor.lineComment();
        int after = comment.text().length();
        while (cursor.charAt(after) == '\r') {
            after++;
        }
        return cursor.start() + after < cursor.sql().length() && cursor.charAt(after) != '\n'
                ? cursor.invalid(
                        comment.text().length(),
                        "This comment ends in a carriage return with no line feed, so it is"
                                + " unclear where it stops. Use LF or CRLF line ends.")
                : comment;
    }

    private static @Nullable Token unquotedPath(SqlCursor cursor) {
        String path = cursor.lookingAt(UNQUOTED_PATH);
        return path == null
                ? null
                : cursor.invalid(path.length(), "This could be a path or a comment. Put the path in quotes.");
    }

    @Override
    public String storedName(String unquoted) {
        return unquoted.toUpperCase(Locale.ROOT);
    }

    @Override
    public boolean isOtherSpace(char c) {
        return Character.isSpaceChar(c);
    }
}
