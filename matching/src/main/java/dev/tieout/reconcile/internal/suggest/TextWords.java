package dev.tieout.reconcile.internal.suggest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Splits a text into words, without case, accents, punctuation or leading zeros. */
final class TextWords {
    private static final int LONGEST_TEXT = 1_000;
    private static final int LONGEST_WORD = 40;
    private static final Pattern ACCENTS = Pattern.compile("\\p{M}");

    private TextWords() {}

    /** A code such as KX-108 counts by its parts and whole, because the other source may quote either. */
    static List<String> of(String written) {
        String cut = written.substring(0, Math.min(written.length(), LONGEST_TEXT));
        String text = (cut.getBytes(UTF_8).length == cut.length()
                        ? cut
                        : ACCENTS.matcher(Normalizer.normalize(cut, Normalizer.Form.NFD))
                                .replaceAll(""))
                .toUpperCase(Locale.ROOT);
        List<String> words = new ArrayList<>();
        int firstPart = 0;
        for (int at = 0; at <= text.length(); ) {
            if (at < text.length() && Character.isLetterOrDigit(text.charAt(at))) {
                at = addPart(text, at, words);
                continue;
            }
            if (at == text.length() || "-/_.".indexOf(text.charAt(at)) < 0) {
                addWhole(words, firstPart);
                firstPart = words.size();
            }
            at++;
        }
        return words;
    }

    /** Adds a run of digits or of letters, and returns its end. */
    private static int addPart(String text, int from, List<String> words) {
        boolean isNumber = Character.isDigit(text.charAt(from));
        int end = from;
        while (end < text.length()
                && (isNumber ? Character.isDigit(text.charAt(end)) : Character.isLetter(text.charAt(end)))) {
            end++;
        }
        int start = from;
        while (start < end - 1 && text.charAt(start) == '0') {
            start++;
        }
        words.add(text.substring(start, Math.min(end, start + LONGEST_WORD)));
        return end;
    }

    private static void addWhole(List<String> words, int firstPart) {
        if (words.size() - firstPart > 1) {
            StringBuilder whole = new StringBuilder();
            for (String part : words.subList(firstPart, words.size())) {
                // Version 10.0 is not the number 100.
                boolean partsNumbers =
                        !whole.isEmpty() && Character.isDigit(whole.charAt(whole.length() - 1)) && hasDigit(part);
                whole.append(partsNumbers ? "-" : "").append(part);
            }
            if (whole.length() <= LONGEST_WORD && hasDigit(whole.toString())) {
                words.add(whole.toString());
            }
        }
    }

    static boolean hasDigit(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (Character.isDigit(word.charAt(i))) {
                return true;
            }
        }
        return false;
    }

    /** Returns what swapping two characters leaves unchanged. */
    static String sorted(String text) {
        char[] chars = text.toCharArray();
        Arrays.sort(chars);
        return new String(chars);
    }

    static boolean differBySwap(String a, String b) {
        if (a.length() != b.length()) {
            return false;
        }
        int at = 0;
        while (at < a.length() - 1 && a.charAt(at) == b.charAt(at)) {
            at++;
        }
        return at < a.length() - 1
                && a.charAt(at) == b.charAt(at + 1)
                && a.charAt(at + 1) == b.charAt(at)
                && a.regionMatches(at + 2, b, at + 2, a.length() - at - 2);
    }
}
