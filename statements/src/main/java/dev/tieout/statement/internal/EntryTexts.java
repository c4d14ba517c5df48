package dev.tieout.statement.internal;

import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tidies the texts of an entry. */
final class EntryTexts {
    /** Banks write these where there is no reference. Kept, they would match each other. */
    private static final Set<String> NO_REFERENCE = Set.of(
            "NONREF",
            "NOREF",
            "NOTPROVIDED",
            "NOT PROVIDED",
            "NONE",
            "N/A",
            "NA",
            "-",
            "EREF",
            "KREF",
            "KREF+",
            "MARF",
            "PREF");

    private EntryTexts() {}

    /** Returns the first that is a reference, or null. */
    static @Nullable String reference(@Nullable String... candidates) {
        for (String candidate : candidates) {
            String text = joined(candidate);
            if (text != null
                    && !NO_REFERENCE.contains(text.toUpperCase(Locale.ROOT))
                    && !text.chars().allMatch(c -> c == '0')) {
                return text;
            }
        }
        return null;
    }

    /** Returns the words of the parts with one space between them, or null if there are none. */
    static @Nullable String joined(@Nullable String... parts) {
        StringBuilder words = new StringBuilder();
        for (String part : parts) {
            boolean gap = true;
            for (int i = 0; part != null && i < part.length(); i++) {
                char c = part.charAt(i);
                if (c > ' ') {
                    words.append(gap && !words.isEmpty() ? " " : "").append(c);
                }
                gap = c <= ' ';
            }
        }
        return words.isEmpty() ? null : words.toString();
    }
}
