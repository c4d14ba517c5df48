package dev.tieout.dialect.internal.snowflake;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The escape sequences of Snowflake's single-quoted strings. */
final class Escapes {
    private static final Pattern ESCAPE =
            Pattern.compile("''|\\\\(?:[0-3][0-7]{2}|x\\p{XDigit}{2}|u\\p{XDigit}{4}|.)", Pattern.DOTALL);

    private Escapes() {}

    static String resolve(String body) {
        if (body.indexOf('\\') < 0) {
            return body.replace("''", "'");
        }
        return ESCAPE.matcher(body)
                .replaceAll(
                        match -> Matcher.quoteReplacement(meaning(match.group().substring(1))));
    }

    private static String meaning(String escape) {
        if (escape.length() > 2) {
            boolean octal = Character.isDigit(escape.charAt(0));
            return Character.toString(octal ? Integer.parseInt(escape, 8) : Integer.parseInt(escape.substring(1), 16));
        }
        return switch (escape) {
            case "b" -> "\b";
            case "f" -> "\f";
            case "n" -> "\n";
            case "r" -> "\r";
            case "t" -> "\t";
            case "0" -> "\0";
            default -> escape;
        };
    }
}
