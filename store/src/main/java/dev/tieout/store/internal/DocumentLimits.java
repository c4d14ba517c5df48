package dev.tieout.store.internal;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.text.Wording;

/** Refuses a user's document that would take long to parse, since a parser cannot be stopped. */
public final class DocumentLimits {
    private static final int LONGEST_JSON = 8 << 20;
    private static final int LONGEST_YAML = 3 << 20;

    /** The YAML scanner's time grows with the square of a line's length. */
    private static final int LONGEST_YAML_LINE = 100_000;

    private DocumentLimits() {}

    public static String json(String text) {
        requireAtMost(LONGEST_JSON, text.length(), "A JSON document", "Split it.");
        return text;
    }

    public static String yaml(String text) {
        requireAtMost(LONGEST_YAML, text.length(), "A YAML document", "Split it.");
        requireAtMost(
                LONGEST_YAML_LINE,
                text.lines().mapToInt(String::length).max().orElse(0),
                "A line of YAML",
                "Break the line, or use JSON.");
        return text;
    }

    private static void requireAtMost(int limit, int length, String what, String fix) {
        if (length > limit) {
            throw new TieoutException(
                    Code.LIMIT_EXCEEDED,
                    what + " may have " + Wording.count(limit) + " characters at most, and this has "
                            + Wording.count(length) + ". " + fix);
        }
    }
}
