package dev.tieout.table.internal.text;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.job.Job;
import java.util.function.Supplier;

/** A regular expression that a user wrote. Compiling one is bounded, and matching obeys a job's deadline. */
public final class UserPattern {
    /** The search of a text this short ends soon, whatever the pattern. */
    private static final int SHORT_TEXT = 64;

    private static final int READS_PER_CHECKPOINT = 1024;

    private final Pattern pattern;
    private final Job job;

    private UserPattern(Pattern pattern, Job job) {
        this.pattern = pattern;
        this.job = job;
    }

    /**
     * Compiles a pattern in RE2's syntax, with the flags of {@link Pattern}.
     *
     * @throws PatternSyntaxException if it is not valid
     * @throws TieoutException with LIMIT_EXCEEDED if it is too large
     */
    public static UserPattern compile(String source, int flags, Job job) {
        job.checkpoint();
        String safe = PatternScanner.safeForm(source);
        return new UserPattern(withinStack(() -> Pattern.compile(safe, flags)), job);
    }

    /** Refuses a pattern that is too long, for callers that read it before they compile it. */
    public static void requireShort(String source) {
        PatternScanner.requireShort(source);
    }

    /** Returns a text that means the same to any RE2. */
    public String source() {
        return pattern.pattern();
    }

    /** Returns the most steps that a search takes for each character. */
    public int size() {
        return pattern.programSize();
    }

    public int groupCount() {
        return pattern.groupCount();
    }

    public boolean matches(String text) {
        return withinStack(matcher(text)::matches);
    }

    /** Returns a matcher, to advance with {@link #find}. */
    public Matcher matcher(String text) {
        return pattern.matcher(
                text.length() <= SHORT_TEXT ? text : new WatchedText(text, READS_PER_CHECKPOINT, job::checkpoint));
    }

    public static boolean find(Matcher matcher) {
        return withinStack(matcher::find);
    }

    /** RE2/J follows a run of optional parts by recursion, and a host's thread may have a small stack. */
    private static <T> T withinStack(Supplier<T> step) {
        try {
            return step.get();
        } catch (StackOverflowError e) {
            throw new TieoutException(
                    Code.LIMIT_EXCEEDED,
                    "The regular expression has too many optional parts in a row. Use + or * instead.");
        }
    }
}
