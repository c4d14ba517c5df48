package dev.tieout.embedded.internal.expr;

import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.job.Heap;

/** Keeps one call of a text function from taking much time or memory. Deadlines are looked at between calls. */
public final class TextLimits {
    /** DuckDB cannot be stopped within 2,048 rows, so it searches only for what is this short. */
    public static final int SHORT = 200;

    private static final int LONGEST = 16 << 20;
    private static final long MOST_COMPARISONS = 250_000_000;
    private static final int LONGEST_FORMAT = 256;
    private static final int WORTH_COUNTING = 1 << 16;

    /** A text is built in a buffer that doubles, copied, and encoded. */
    private static final long BYTES_PER_CHARACTER = 6;

    private TextLimits() {}

    /** Refuses to make a text of this length if it is past the limit. */
    public static void requireLength(long length) {
        if (length > LONGEST) {
            throw new Problem(Code.LIMIT_EXCEEDED, "A text would be longer than the limit of 16 million characters.");
        }
        requireRoom(length);
    }

    /** Refuses to bring a text of this length into the Java heap if it is past the memory limit. */
    public static void requireRoom(long length) {
        if (length > WORTH_COUNTING) {
            Heap.require(BYTES_PER_CHARACTER * length);
        }
    }

    /** Refuses a search that may compare each character of one text with each of another too many times. */
    public static void requireSearchable(String text, String sought) {
        if ((long) text.length() * sought.length() > MOST_COMPARISONS) {
            throw new Problem(
                    Code.LIMIT_EXCEEDED,
                    "The lengths of a text and of what is sought in it multiply to more than the limit of 250 million.");
        }
    }

    public static void requireFormat(String format) {
        if (format.length() > LONGEST_FORMAT) {
            throw new Problem(Code.LIMIT_EXCEEDED, "A format is longer than the limit of 256 characters.");
        }
    }
}
