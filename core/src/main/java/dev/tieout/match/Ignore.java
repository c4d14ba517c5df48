package dev.tieout.match;

/** What a comparison of texts may overlook. See {@link Tolerance#ignoring}. */
public enum Ignore {
    /** Upper and lower case, by Unicode's simple rules and in no locale. */
    CASE,
    /** All white space, no-break spaces included, wherever it stands. */
    SPACES,
    /** Unicode punctuation, such as {@code - / . , # _}, and the ASCII signs {@code + < = > ^ ` | ~}. */
    PUNCTUATION,
    /**
     * Zeros at the start of a number, so that INV-007 is INV-7. They go after spaces and punctuation, if those are
     * ignored too. Zeros after a decimal mark stay, and so does a lone zero.
     */
    LEADING_ZEROS
}
