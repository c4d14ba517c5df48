package dev.tieout.match.internal;

import dev.tieout.table.internal.rows.IntList;

/** Where the words of a text start and end. One thread fills it again and again. */
final class WordBounds {
    private static final boolean[] IS_ASCII_LETTER_OR_DIGIT = new boolean[128];

    static {
        for (int c = 0; c < IS_ASCII_LETTER_OR_DIGIT.length; c++) {
            IS_ASCII_LETTER_OR_DIGIT[c] = Character.isLetterOrDigit(c);
        }
    }

    private final IntList bounds = new IntList();

    /** Returns how many words the text has. */
    int find(String text) {
        bounds.truncate(0);
        boolean isInWord = false;
        for (int at = 0, length = text.length(); at < length; ) {
            int character = text.charAt(at);
            boolean belongs;
            if (character < IS_ASCII_LETTER_OR_DIGIT.length) {
                belongs = IS_ASCII_LETTER_OR_DIGIT[character] || (isInWord && joinsDigits(text, at));
            } else {
                character = text.codePointAt(at);
                belongs = Character.isLetterOrDigit(character)
                        || Character.getType(character) == Character.NON_SPACING_MARK;
            }
            if (belongs != isInWord) {
                bounds.add(at);
                isInWord = belongs;
            }
            at += Character.charCount(character);
        }
        if (isInWord) {
            bounds.add(text.length());
        }
        return bounds.size() / 2;
    }

    int start(int word) {
        return bounds.get(2 * word);
    }

    int end(int word) {
        return bounds.get(2 * word + 1);
    }

    /** A sign between two digits joins them, so that 12 is neither in 12.50 nor in 2026-01-12. */
    private static boolean joinsDigits(String text, int at) {
        return at + 1 < text.length()
                && Character.isDigit(text.charAt(at + 1))
                && Character.isDigit(text.charAt(at - 1))
                && "-/.,:".indexOf(text.charAt(at)) >= 0;
    }
}
