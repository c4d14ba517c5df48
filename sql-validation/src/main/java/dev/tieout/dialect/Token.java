package dev.tieout.dialect;

import dev.tieout.source.Dialect;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/**
 * One piece of SQL text. White space makes none.
 *
 * @param kind what it is
 * @param start the offset of its first character
 * @param text as written
 * @param value what it means: see {@link Kind}
 */
public record Token(Kind kind, int start, String text, String value) {
    /** Stands for what lies before the first token and after the last. */
    public static final Token NONE = new Token(Kind.NONE, 0, "", "");

    /** The kinds of token, each with what its value is. */
    public enum Kind {
        /** A keyword or unquoted name, in upper case. */
        WORD,
        /** A name in quotes, without them. */
        QUOTED,
        /** A string; its value is what it holds. */
        STRING,
        /** A number, as written. */
        NUMBER,
        /** {@code :name}, without the colon. */
        PARAMETER,
        /** <code>{{ name }}</code>, without the braces. */
        VARIABLE,
        /** {@code #[MATCH]}. */
        MARKER,
        /** An operator, a bracket or other punctuation. */
        SYMBOL,
        /** A comment. Only a {@link Lexicon} sees one. */
        COMMENT,
        /** Text that cannot be read with certainty. The value says why. */
        INVALID,
        /** No token: see {@link Token#NONE}. */
        NONE
    }

    /** Returns the token at an index, or {@link #NONE} outside the list. */
    public static Token at(List<Token> tokens, int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index) : NONE;
    }

    /** Returns, for each opening bracket, the index of its closing one or else the list's size; for the rest, their own. */
    public static int[] closers(List<Token> tokens) {
        int[] closers = new int[tokens.size()];
        Arrays.setAll(closers, i -> tokens.get(i).nesting() > 0 ? tokens.size() : i);
        Deque<Integer> open = new ArrayDeque<>();
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i).nesting() > 0) {
                open.push(i);
            } else if (tokens.get(i).nesting() < 0 && !open.isEmpty()) {
                closers[open.pop()] = i;
            }
        }
        return closers;
    }

    /** Returns the offset after its last character. */
    public int end() {
        return start + text.length();
    }

    /** Tells whether this is the given symbol or upper-case word. */
    public boolean is(String wordOrSymbol) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && value.equals(wordOrSymbol);
    }

    /** Tells whether this is one of the given symbols or upper-case words. */
    public boolean isAny(String... wordsOrSymbols) {
        for (String candidate : wordsOrSymbols) {
            if (is(candidate)) {
                return true;
            }
        }
        return false;
    }

    /** Tells whether this is a word or a quoted name. */
    public boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED;
    }

    /** Returns 1 for an opening bracket of any shape, -1 for a closing one, and otherwise 0. */
    public int nesting() {
        if (kind != Kind.SYMBOL) {
            return 0;
        }
        return switch (value.charAt(0)) {
            case '(', '[', '{' -> 1;
            case ')', ']', '}' -> -1;
            default -> 0;
        };
    }

    /** Returns the name as the database stores it. */
    public String name(Dialect dialect) {
        return kind == Kind.WORD ? dialect.lexicon().storedName(text) : value;
    }

    /** Returns the name in the user's own case, without quotes. */
    public String spelling() {
        return kind == Kind.QUOTED ? value : text;
    }
}
