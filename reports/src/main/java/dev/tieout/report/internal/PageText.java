package dev.tieout.report.internal;

import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.text.Wording;
import java.util.regex.Pattern;

/** How values read on a page. Escaping is left to the template. */
final class PageText {
    private static final int CONTROL_PICTURES = 0x2400;
    private static final Pattern THOUSANDS = Pattern.compile("(?<=\\d)(?=(?:\\d{3})+\\.)");

    private PageText() {}

    /** Cuts a long text and says so, and shows the control characters that a browser would drop. */
    static String of(String text, int longest) {
        StringBuilder shown = new StringBuilder();
        text.codePoints()
                .limit(longest)
                .forEach(c -> shown.appendCodePoint(
                        c < ' ' && c != '\n' && c != '\r' && c != '\t' ? CONTROL_PICTURES + c : c));
        return shown.length() == text.length()
                ? shown.toString()
                : shown + "… [cut from " + Wording.count(text.codePointCount(0, text.length())) + " characters]";
    }

    /** Whole numbers get no thousands marks unless they are known to be counts, since they may be IDs. */
    static String cell(Column column, int row, int longest, boolean isFigure) {
        String text = column.text(row);
        if (text == null) {
            return "";
        }
        if (column.type().isNumeric()) {
            return isFigure && !text.contains(".") ? grouped(text + ".").replace(".", "") : grouped(text);
        }
        return column.type().isTemporal() ? text.replace('T', ' ').replace("Z", " UTC") : of(text, longest);
    }

    private static String grouped(String number) {
        return THOUSANDS.matcher(number).replaceAll(",");
    }

    /** Returns the style of a status or an outcome. */
    static String hue(String label) {
        return switch (label) {
            case "Matched", "PASSED" -> "good";
            case "Open", "FAILED" -> "bad";
            case "Known Exception", "ERRORED" -> "warn";
            case "Resolved", "NOT_RUN" -> "calm";
            default -> "";
        };
    }
}
