package dev.tieout.file.internal;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A workbook writes a character that XML cannot hold as _x0001_. The libraries leave that to their callers. */
public final class SheetText {
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private SheetText() {}

    public static String decoded(String text) {
        return text.contains("_x")
                ? ESCAPE.matcher(text)
                        .replaceAll(match ->
                                Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(match.group(1), 16))))
                : text;
    }

    static String encoded(String text) {
        StringBuilder encoded = null;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if ((c < ' ' && c != '\t' && c != '\n') || c >= 0xFFFE || (c == '_' && text.startsWith("x", i + 1))) {
                encoded = encoded == null ? new StringBuilder().append(text, 0, i) : encoded;
                encoded.append(String.format(Locale.ROOT, "_x%04X_", (int) c));
            } else if (encoded != null) {
                encoded.append(c);
            }
        }
        return encoded == null ? text : encoded.toString();
    }
}
