package dev.tieout.file.internal.spelling;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.table.internal.column.TextBuilder;
import dev.tieout.table.internal.column.TextColumn;
import java.util.function.UnaryOperator;

/** The leading apostrophe that keeps a spreadsheet from running a CSV file's text. */
public final class Formulas {
    private Formulas() {}

    public static String unguarded(String text) {
        return text.startsWith("'") && needsGuard(text.getBytes(UTF_8)) ? text.substring(1) : text;
    }

    public static TextColumn unguarded(TextColumn texts) {
        return map(texts, Formulas::unguarded);
    }

    /** Tells {@code ="007"}, which exports write so that a spreadsheet keeps the zeros. */
    public static boolean isQuotedText(String text) {
        return text.startsWith("=\"") && text.indexOf('"', 2) == text.length() - 1;
    }

    public static TextColumn unquoted(TextColumn texts) {
        return map(texts, text -> isQuotedText(text) ? text.substring(2, text.length() - 1) : unguarded(text));
    }

    private static TextColumn map(TextColumn texts, UnaryOperator<String> change) {
        TextBuilder builder = new TextBuilder(texts.size());
        for (int row = 0; row < texts.size(); row++) {
            String text = texts.isNull(row) ? "" : change.apply(texts.present(row));
            builder.add(text.isEmpty() ? null : text);
        }
        return builder.build();
    }

    private static boolean needsGuard(byte[] text) {
        return needsGuard(text, 0, text.length);
    }

    /** Text that already has apostrophes before such a start gains one too, so that reading can always take one off. */
    public static boolean needsGuard(byte[] utf8, int from, int to) {
        int at = from;
        while (at < to && (utf8[at] == '\'' || utf8[at] == ' ')) {
            at++;
        }
        if (at == to) {
            return false;
        }
        byte first = utf8[at];
        return first == '='
                || first == '+'
                || first == '-'
                || first == '@'
                || first == '\t'
                || first == '\r'
                || first == '\n';
    }
}
