package dev.tieout.dialect;

import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A place in SQL text where a token starts, with the ways to read one that most databases share. Lengths and offsets
 * count from that place.
 *
 * @param sql the whole text
 * @param start the offset of the place
 * @param previous the token before it, comments aside
 * @param lexicon says which characters make a word
 */
public record SqlCursor(String sql, int start, Token previous, Lexicon lexicon) {
    /** Returns the character at an offset, or 0 past the end. */
    public char charAt(int offset) {
        return start + offset < sql.length() ? sql.charAt(start + offset) : 0;
    }

    /** Tells whether this text comes next. */
    public boolean startsWith(String text) {
        return sql.startsWith(text, start);
    }

    /** Returns the text that comes next if it fits the pattern, and otherwise null. */
    public @Nullable String lookingAt(Pattern pattern) {
        Matcher matcher = pattern.matcher(sql).region(start, sql.length());
        return matcher.lookingAt() ? matcher.group() : null;
    }

    /** Reads a comment up to the next carriage return or line feed. */
    public Token lineComment() {
        int end = start;
        while (end < sql.length() && sql.charAt(end) != '\n' && sql.charAt(end) != '\r') {
            end++;
        }
        return token(Token.Kind.COMMENT, end - start, "");
    }

    /** Reads a block comment that the first closing mark ends. */
    public Token blockComment() {
        int close = sql.indexOf("*/", start + 2);
        return close < 0 ? unclosed("comment", "*/") : token(Token.Kind.COMMENT, close + 2 - start, "");
    }

    /** Reads a block comment that may hold others. */
    public Token nestedComment() {
        int depth = 1;
        for (int i = start + 2; i < sql.length(); i++) {
            if (sql.startsWith("*/", i)) {
                i++;
                if (--depth == 0) {
                    return token(Token.Kind.COMMENT, i + 1 - start, "");
                }
            } else if (sql.startsWith("/*", i)) {
                i++;
                depth++;
            }
        }
        return unclosed("comment", "*/");
    }

    /** Reads a string in which only a doubled quote is special. */
    public Token string() {
        return quoted(Token.Kind.STRING, "string", "a quote");
    }

    /** Reads a name between two of the character that comes next. Doubled, that character stands for itself. */
    public Token quotedName() {
        return quoted(Token.Kind.QUOTED, "quoted name", charAt(0) == '"' ? "a double quote" : "a " + charAt(0));
    }

    /**
     * Reads a string in which a backslash also hides the next character.
     *
     * @param quoteOffset the length of any prefix before the opening quote
     * @param meaning turns what stands between the quotes into the string's value
     */
    public Token escapedString(int quoteOffset, UnaryOperator<String> meaning) {
        char quote = charAt(quoteOffset);
        for (int i = quoteOffset + 1; start + i < sql.length(); i++) {
            char c = charAt(i);
            if (c == '\\' || (c == quote && charAt(i + 1) == quote)) {
                i++;
            } else if (c == quote) {
                return token(
                        Token.Kind.STRING, i + 1, meaning.apply(sql.substring(start + quoteOffset + 1, start + i)));
            }
        }
        return unclosed("string", "a quote");
    }

    /** Reads a string between two of a delimiter such as {@code $$}, in which nothing is special. */
    public Token delimitedString(String delimiter) {
        int body = start + delimiter.length();
        int close = sql.indexOf(delimiter, body);
        return close < 0
                ? unclosed("string", delimiter)
                : token(Token.Kind.STRING, close + delimiter.length() - start, sql.substring(body, close));
    }

    /** Returns the length of the decimal number that comes next, with any exponent, or 0 if there is none. */
    public int numberLength() {
        if (!isDigit(charAt(0)) && !(charAt(0) == '.' && isDigit(charAt(1)))) {
            return 0;
        }
        int end = endOfDigits(0);
        if (charAt(end) == '.') {
            end = endOfDigits(end + 1);
        }
        if (charAt(end) == 'e' || charAt(end) == 'E') {
            int exponent = charAt(end + 1) == '+' || charAt(end + 1) == '-' ? end + 2 : end + 1;
            end = isDigit(charAt(exponent)) ? endOfDigits(exponent) : end;
        }
        return end;
    }

    /** Returns the offset at which the letters and digits from an offset on end. */
    public int endOfLetters(int offset) {
        int end = offset;
        while (lexicon.startsWord(charAt(end)) || isDigit(charAt(end))) {
            end++;
        }
        return end;
    }

    /** Returns a token of this length whose value is its text. */
    public Token token(Token.Kind kind, int length) {
        return token(kind, length, sql.substring(start, start + length));
    }

    /** Returns a token of this length. */
    public Token token(Token.Kind kind, int length, String value) {
        return new Token(kind, start, sql.substring(start, start + length), value);
    }

    /** Returns text of this length as a token that the guard refuses for a reason, which is a whole sentence. */
    public Token invalid(int length, String reason) {
        return token(Token.Kind.INVALID, length, reason);
    }

    private Token quoted(Token.Kind kind, String what, String closer) {
        String quote = String.valueOf(charAt(0));
        int close = sql.indexOf(quote, start + 1);
        while (close >= 0 && sql.startsWith(quote, close + 1)) {
            close = sql.indexOf(quote, close + 2);
        }
        return close < 0
                ? unclosed(what, closer)
                : token(kind, close + 1 - start, sql.substring(start + 1, close).replace(quote + quote, quote));
    }

    private Token unclosed(String what, String closer) {
        return invalid(sql.length() - start, "This " + what + " is never closed. End it with " + closer + ".");
    }

    private int endOfDigits(int offset) {
        int end = offset;
        while (isDigit(charAt(end))) {
            end++;
        }
        return end;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
