package dev.tieout.source.internal;

import dev.tieout.source.Dialect;
import dev.tieout.source.internal.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts SQL into tokens as the database will. It never throws: what it cannot read becomes an invalid token. */
public final class Lexer {
    /** A variable, with its name as the only group. */
    public static final Pattern VARIABLE = Pattern.compile("\\{\\{\\s*+([\\p{L}_][\\p{L}\\p{N}_.]*+)\\s*+}}");

    private static final Pattern MARKER = Pattern.compile("(?i)#\\[\\s*+MATCH\\s*+]");
    private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?:[A-Za-z_\\P{ASCII}][\\w\\P{ASCII}]*+)?\\$");
    private static final Pattern UNQUOTED_PATH = Pattern.compile("@[^\\s;,()'\"@]*?(?://|/\\*|--|\\$\\$)|://");
    private static final List<String> LONG_SYMBOLS = List.of("->>", "->", "::", "=>", "<=", ">=", "<>", "!=", "||");

    private final String sql;
    private final boolean postgres;
    private int at;
    private int openBraces;
    private Token previous = Token.NONE;

    /** Starts to read at an offset, which must lie between tokens. */
    public Lexer(String sql, Dialect dialect, int from) {
        this.sql = sql;
        this.postgres = dialect == Dialect.POSTGRESQL;
        this.at = from;
    }

    /** Returns every token of a text, or one invalid token if the text is past the size limit. */
    public static List<Token> tokens(String sql, Dialect dialect) {
        return tokens(sql, dialect, 0);
    }

    /** Returns the tokens from an offset on. */
    public static List<Token> tokens(String sql, Dialect dialect, int from) {
        List<Token> tokens = new ArrayList<>();
        Lexer lexer = new Lexer(sql, dialect, from);
        for (Token token = lexer.next(); token.kind() != Kind.NONE; token = lexer.next()) {
            tokens.add(token);
        }
        return tokens;
    }

    /** Returns the next token, or {@link Token#NONE} at the end. */
    public Token next() {
        Token token = at == 0 && SqlLimits.isTooLong(sql) ? tooLong() : read();
        previous = token;
        return token;
    }

    private Token tooLong() {
        at = sql.length();
        return new Token(Kind.INVALID, 0, "", SqlLimits.TOO_LONG);
    }

    private Token read() {
        while (at < sql.length()) {
            char c = sql.charAt(at);
            if (isSpace(c)) {
                at++;
            } else if (sql.startsWith("--", at) || (!postgres && sql.startsWith("//", at))) {
                int end = endOfLine(at);
                if (!postgres && isLoneCarriageReturn(end)) {
                    return take(
                            Kind.INVALID,
                            end,
                            "This comment ends in a carriage return with no line feed, so it is"
                                    + " unclear where it stops. Use LF or CRLF line ends.");
                }
                at = end;
            } else if (sql.startsWith("/*", at)) {
                int end = endOfBlockComment();
                if (end < 0) {
                    return take(Kind.INVALID, sql.length(), "This comment is never closed. End it with */.");
                }
                at = end;
            } else {
                return token(c);
            }
        }
        return Token.NONE;
    }

    private Token token(char c) {
        if (c == '\'') {
            return string(at, !postgres);
        }
        if (c == '"') {
            return quotedName();
        }
        if (postgres && (c == 'E' || c == 'e') && charAt(at + 1) == '\'') {
            return string(at + 1, true);
        }
        if (postgres && sql.regionMatches(true, at, "U&\"", 0, 3)) {
            return take(Kind.INVALID, at + 2, "A U&\"…\" name is not allowed. Write its characters plainly.");
        }
        if (c == '$') {
            return dollar();
        }
        if (startsWord(c)) {
            return word();
        }
        if (isDigit(c) || (c == '.' && isDigit(charAt(at + 1)))) {
            return number();
        }
        if (c == ':' && startsParameter()) {
            int end = endOfWord(at + 1, false);
            return take(Kind.PARAMETER, end, sql.substring(at + 1, end));
        }
        return symbol(c);
    }

    private Token string(int quote, boolean backslashEscapes) {
        if (postgres && previous.kind() == Kind.STRING && previous.text().regionMatches(true, 0, "E", 0, 1)) {
            // The server would go on reading escapes here, and its JDBC driver would not.
            return take(Kind.INVALID, quote + 1, "An E'…' string cannot be continued by another. Join them with ||.");
        }
        for (int i = quote + 1; i < sql.length(); i++) {
            char c = sql.charAt(i);
            if ((c == '\\' && backslashEscapes) || (c == '\'' && charAt(i + 1) == '\'')) {
                i++;
            } else if (c == '\'') {
                String body = sql.substring(quote + 1, i);
                return take(Kind.STRING, i + 1, postgres ? body.replace("''", "'") : Escapes.resolve(body));
            }
        }
        return take(Kind.INVALID, sql.length(), "This string is never closed. End it with a quote.");
    }

    private Token quotedName() {
        int close = sql.indexOf('"', at + 1);
        while (close >= 0 && charAt(close + 1) == '"') {
            close = sql.indexOf('"', close + 2);
        }
        return close < 0
                ? take(Kind.INVALID, sql.length(), "This quoted name is never closed. End it with a double quote.")
                : take(Kind.QUOTED, close + 1, sql.substring(at + 1, close).replace("\"\"", "\""));
    }

    private Token dollar() {
        Matcher tag = here(DOLLAR_TAG);
        if (postgres ? !tag.lookingAt() : charAt(at + 1) != '$') {
            return word();
        }
        String delimiter = postgres ? tag.group() : "$$";
        int body = at + delimiter.length();
        int close = sql.indexOf(delimiter, body);
        return close < 0
                ? take(Kind.INVALID, sql.length(), "This string is never closed. End it with " + delimiter + ".")
                : take(Kind.STRING, close + delimiter.length(), sql.substring(body, close));
    }

    private Token word() {
        int end = endOfWord(at + 1, true);
        return take(Kind.WORD, end, sql.substring(at, end).toUpperCase(Locale.ROOT));
    }

    private Token number() {
        int end = endOfDigits(at);
        if (charAt(end) == '.') {
            end = endOfDigits(end + 1);
        }
        if (charAt(end) == 'e' || charAt(end) == 'E') {
            int exponent = charAt(end + 1) == '+' || charAt(end + 1) == '-' ? end + 2 : end + 1;
            end = isDigit(charAt(exponent)) ? endOfDigits(exponent) : end;
        }
        if (postgres && startsWord(charAt(end))) {
            // Old servers read 1e'…' as a number and an escape string; new ones read 1_000 and 0xFF as numbers.
            end = endOfWord(end, false);
            if (charAt(end) == '\'' || charAt(end) == '$') {
                return take(Kind.INVALID, end, "This number runs into a string. Put a space between them.");
            }
        }
        return take(Kind.NUMBER, end, sql.substring(at, end));
    }

    /** A colon after a value is a path, a slice or an object's key; anywhere else it starts a parameter. */
    private boolean startsParameter() {
        if (!startsWord(charAt(at + 1))) {
            return false;
        }
        boolean touches = previous.end() == at || (openBraces > 0 && previous.kind() == Kind.STRING);
        return !touches || Keywords.expectsOperand(previous);
    }

    private Token symbol(char c) {
        if (c == '{') {
            Matcher variable = here(VARIABLE);
            if (variable.lookingAt()) {
                return take(Kind.VARIABLE, variable.end(), variable.group(1));
            }
            openBraces++;
        } else if (c == '}') {
            openBraces--;
        } else if (c == '#') {
            Matcher marker = here(MARKER);
            if (marker.lookingAt()) {
                return take(Kind.MARKER, marker.end(), "#[MATCH]");
            }
        } else if (!postgres && (c == '@' || c == ':')) {
            Matcher path = here(UNQUOTED_PATH);
            if (path.lookingAt()) {
                return take(Kind.INVALID, path.end(), "This could be a path or a comment. Put the path in quotes.");
            }
        } else if (c == 0) {
            return take(Kind.INVALID, at + 1, "The text holds a NUL character. Save it as UTF-8.");
        }
        for (String symbol : LONG_SYMBOLS) {
            if (sql.startsWith(symbol, at)) {
                return take(Kind.SYMBOL, at + symbol.length(), symbol);
            }
        }
        return take(Kind.SYMBOL, at + 1, String.valueOf(c));
    }

    private int endOfBlockComment() {
        int depth = 1;
        for (int i = at + 2; i < sql.length(); i++) {
            if (sql.startsWith("*/", i)) {
                i++;
                if (--depth == 0) {
                    return i + 1;
                }
            } else if (postgres && sql.startsWith("/*", i)) {
                i++;
                depth++;
            }
        }
        return -1;
    }

    private int endOfLine(int from) {
        int end = from;
        while (end < sql.length() && sql.charAt(end) != '\n' && sql.charAt(end) != '\r') {
            end++;
        }
        return end;
    }

    private boolean isLoneCarriageReturn(int index) {
        int after = index;
        while (charAt(after) == '\r') {
            after++;
        }
        return after < sql.length() && sql.charAt(after) != '\n';
    }

    private int endOfWord(int from, boolean withDollars) {
        int end = from;
        while (startsWord(charAt(end)) || isDigit(charAt(end)) || (withDollars && charAt(end) == '$')) {
            end++;
        }
        return end;
    }

    private int endOfDigits(int from) {
        int end = from;
        while (isDigit(charAt(end))) {
            end++;
        }
        return end;
    }

    private boolean startsWord(char c) {
        return c == '_' || (postgres && c >= 0x80) || Character.isLetter(c);
    }

    private boolean isSpace(char c) {
        boolean ascii = c == ' ' || (c >= '\t' && c <= '\r');
        return ascii || (c == '\uFEFF' && at == 0) || (!postgres && Character.isSpaceChar(c));
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private char charAt(int index) {
        return index < sql.length() ? sql.charAt(index) : 0;
    }

    private Matcher here(Pattern pattern) {
        return pattern.matcher(sql).region(at, sql.length());
    }

    private Token take(Kind kind, int end, String value) {
        Token token = new Token(kind, at, sql.substring(at, end), value);
        at = end;
        return token;
    }
}
