package dev.tieout.embedded.internal.function;

import dev.tieout.embedded.internal.expr.Problem;
import dev.tieout.table.TieoutException.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/** Snowflake's rules for cutting, padding and searching text. */
final class Texts {
    static final String WORD_BREAKS = " \t\n\r\f\u000B!?@\"^#$&~_,.:;+-*%/|\\[](){}<>";

    private static final int LONGEST = 16 << 20;

    private Texts() {}

    static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** A start of 0 counts as 1, a negative one counts from the end, and one outside the text gives nothing. */
    static String substring(String text, int start, int length) {
        int size = length(text);
        int from = start < 0 ? size + start : Math.max(0, start - 1);
        if (from < 0 || from >= size || length <= 0) {
            return "";
        }
        int begin = text.offsetByCodePoints(0, from);
        return text.substring(begin, text.offsetByCodePoints(begin, Math.min(length, size - from)));
    }

    /** Returns what brings the text to a length. */
    static String padding(String text, int length, String pad) {
        int missing = Math.max(0, length) - length(text);
        return missing <= 0 || pad.isEmpty() ? "" : substring(repeat(pad, missing / length(pad) + 1), 1, missing);
    }

    static String repeat(String text, int times) {
        if ((long) text.length() * times > LONGEST) {
            throw new Problem(Code.LIMIT_EXCEEDED, "A text would be longer than the limit of 16 million characters.");
        }
        return text.repeat(Math.max(0, times));
    }

    static int position(String part, String text, int start) {
        if (start < 1) {
            throw Problem.unsupported("a search that starts before position 1");
        }
        int found = start > length(text) + 1 ? -1 : text.indexOf(part, text.offsetByCodePoints(0, start - 1));
        return found < 0 ? 0 : text.codePointCount(0, found) + 1;
    }

    static String splitPart(String text, String delimiter, int part) {
        List<String> parts = new ArrayList<>();
        int from = 0;
        for (int at = delimiter.isEmpty() ? -1 : text.indexOf(delimiter); at >= 0; at = text.indexOf(delimiter, from)) {
            parts.add(text.substring(from, at));
            from = at + delimiter.length();
        }
        parts.add(text.substring(from));
        int index = part < 0 ? parts.size() + part : Math.max(0, part - 1);
        return index >= 0 && index < parts.size() ? parts.get(index) : "";
    }

    static @Nullable String token(String text, String delimiters, int number) {
        StringTokenizer tokens = new StringTokenizer(text, delimiters);
        for (int i = 1; tokens.hasMoreTokens(); i++) {
            String token = tokens.nextToken();
            if (i == number) {
                return token;
            }
        }
        return null;
    }

    static String translate(String text, String from, String to) {
        int[] targets = to.codePoints().toArray();
        if (targets.length > length(from)) {
            throw Problem.invalid("The target alphabet of TRANSLATE is longer than its source alphabet.");
        }
        StringBuilder translated = new StringBuilder();
        text.codePoints().forEach(character -> {
            int at = from.indexOf(character);
            int index = at < 0 ? -1 : from.codePointCount(0, at);
            if (index < targets.length) {
                translated.appendCodePoint(index < 0 ? character : targets[index]);
            }
        });
        return translated.toString();
    }

    static String initCap(String text, String breaks) {
        StringBuilder result = new StringBuilder();
        boolean first = true;
        for (int character : text.codePoints().toArray()) {
            boolean isBreak = breaks.indexOf(character) >= 0;
            result.appendCodePoint(
                    isBreak ? character : first ? Character.toUpperCase(character) : Character.toLowerCase(character));
            first = isBreak;
        }
        return result.toString();
    }

    static String character(int codePoint) {
        if (!Character.isValidCodePoint(codePoint) || Character.getType(codePoint) == Character.SURROGATE) {
            throw Problem.invalid(codePoint + " is not a Unicode character.");
        }
        return Character.toString(codePoint);
    }
}
