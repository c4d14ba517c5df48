package dev.tieout.table.internal.text;

import com.google.re2j.Matcher;
import dev.tieout.table.internal.job.Job;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds a pattern's first group, or its whole match, in text after text. It is for one thread.
 *
 * <p>The JDK's matcher is over ten times as fast as RE2/J, but it backtracks, and reads some patterns and characters in
 * another way. So it gets only what both read alike, and only as many steps as keep the time linear.
 */
public final class Extractor {
    private static final int LONGEST_PATTERN = 300;
    private static final int LONGEST_TEXT = 4000;
    private static final int READS_PER_CHARACTER = 20;

    /** A choice between parts that match nothing takes no read, so the reads do not limit those. */
    private static final int MOST_CHOICES = 8;

    private static final String IGNORE_CASE = "(?i)";
    private static final String ESCAPE = "\\\\[dDwWsS\\p{Punct}]";
    private static final String CLASS =
            "\\[\\^?+(?:(?:[a-z]-[a-z]|[A-Z]-[A-Z]|\\d-\\d|" + ESCAPE + "|[^-&^\\[\\]\\\\])++-?|-)]";
    private static final String REPEAT = "(?:[*+?]|\\{(?:0|[1-9]\\d*)(?:,(?:0|[1-9]\\d*)?)?})\\??";

    /** One character that may repeat, an anchor, or a part of a group that does not repeat. */
    private static final Pattern PLAIN_PART = Pattern.compile("(?:[^\\\\\\[\\](){}|*+?^$]|" + ESCAPE + "|" + CLASS
            + ")(?:" + REPEAT + ")?|[$^]|\\\\b|\\((?:\\?:)?|(?<choice>\\||\\)\\?)|\\)");

    private final UserPattern pattern;
    private final int group;
    private final java.util.regex.@Nullable Matcher quick;
    private final char highestCharacter;

    /** Fails as {@link UserPattern#compile} does. */
    public Extractor(String source, Job job) {
        pattern = UserPattern.compile(source, 0, job);
        group = Math.min(1, pattern.groupCount());
        // Case and the ends of words are alike only in ASCII.
        highestCharacter = source.startsWith(IGNORE_CASE) || source.contains("\\b") ? '~' : Character.MIN_SURROGATE - 1;
        quick = isPlain(source) ? Pattern.compile(source, Pattern.UNIX_LINES).matcher("") : null;
    }

    private boolean isPlain(String source) {
        if (source.length() > LONGEST_PATTERN || !hasPlainCharacters(source)) {
            return false;
        }
        java.util.regex.Matcher part = PLAIN_PART.matcher(source);
        int choices = 0;
        for (int at = source.startsWith(IGNORE_CASE) ? IGNORE_CASE.length() : 0;
                at < source.length();
                at = part.end()) {
            if (!part.region(at, source.length()).lookingAt()) {
                return false;
            }
            choices += part.start("choice") < 0 ? 0 : 1;
        }
        return choices <= MOST_CHOICES;
    }

    private boolean hasPlainCharacters(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if ((c < ' ' && c != '\t') || c > highestCharacter) {
                return false;
            }
        }
        return true;
    }

    /** Returns null if nothing matches, or the group takes no part in the match. */
    public @Nullable String firstIn(String text) {
        if (quick != null && text.length() <= LONGEST_TEXT && hasPlainCharacters(text)) {
            try {
                WatchedText rationed =
                        new WatchedText(text, READS_PER_CHARACTER * (text.length() + 1), Extractor::giveUp);
                return quick.reset(rationed).find() ? quick.group(group) : null;
            } catch (OutOfReads expected) {
                // RE2/J takes over, whose time is linear for any pattern.
            }
        }
        Matcher matcher = pattern.matcher(text);
        return UserPattern.find(matcher) ? matcher.group(group) : null;
    }

    private static void giveUp() {
        throw new OutOfReads();
    }

    private static final class OutOfReads extends RuntimeException {
        private static final long serialVersionUID = 1;

        OutOfReads() {
            super(null, null, false, false);
        }
    }
}
