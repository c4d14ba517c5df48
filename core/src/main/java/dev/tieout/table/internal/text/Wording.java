package dev.tieout.table.internal.text;

/** Writes counts and texts for people, the same in every locale. */
public final class Wording {
    /** The most characters of a text that a message or a table shows. */
    public static final int WIDEST_TEXT = 72;

    private Wording() {}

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
