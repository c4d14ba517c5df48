package dev.tieout.table.internal.text;

import java.util.List;
import java.util.StringJoiner;

/** Writes counts and texts for people, the same in every locale. */
public final class Wording {
    /** The most characters of a text that a message or a table shows. */
    public static final int WIDEST_TEXT = 72;

    private static final int ITEMS_SHOWN = 10;

    private Wording() {}

    /** Writes "row 7" or "rows 7, 9 and 3 more". */
    public static String some(String noun, List<?> items) {
        return noun + (items.size() == 1 ? " " : "s ") + first(items);
    }

    /** Writes the first few items, and how many more there are. */
    public static String first(List<?> items) {
        return first(items, ITEMS_SHOWN);
    }

    public static String first(List<?> items, int most) {
        StringJoiner text = new StringJoiner(", ");
        for (int i = 0; i < Math.min(most, items.size()); i++) {
            text.add(items.get(i).toString());
        }
        return text + (items.size() > most ? " and " + count(items.size() - most) + " more" : "");
    }

    /** Writes a count with thousands separators. */
    public static String count(long count) {
        StringBuilder digits = new StringBuilder(Long.toString(count));
        for (int at = digits.length() - 3; at > 0; at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** Writes a count and its noun, which takes an s unless the count is one. */
    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** Returns "512 MB", or bytes below that unit. */
    public static String bytes(long bytes) {
        return bytes < 1 << 20 ? count(bytes, "byte") : (bytes >> 20) + " MB";
    }

    /** Cuts a long text, and replaces control characters, which a terminal would obey. */
    public static String printable(String text) {
        return printable(text, WIDEST_TEXT);
    }

    /** As {@link #printable(String)}, cut at this many characters. */
    public static String printable(String text, int widest) {
        boolean isCut = text.codePointCount(0, text.length()) > widest;
        char[] shown = (isCut ? text.substring(0, text.offsetByCodePoints(0, widest)) + "..." : text).toCharArray();
        for (int i = 0; i < shown.length; i++) {
            shown[i] = Character.isISOControl(shown[i]) ? ' ' : shown[i];
        }
        return new String(shown);
    }
}
