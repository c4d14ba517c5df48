package dev.tieout.source.internal;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Turns offsets in a text into lines and columns, both counted from 1. */
public final class LineIndex {
    private final int[] starts;

    public LineIndex(String text) {
        starts = IntStream.rangeClosed(0, text.length())
                .filter(i -> i == 0
                        || text.charAt(i - 1) == '\n'
                        || (text.charAt(i - 1) == '\r' && !text.startsWith("\n", i)))
                .toArray();
    }

    public int line(int offset) {
        int found = Arrays.binarySearch(starts, offset);
        return found >= 0 ? found + 1 : -found - 1;
    }

    public int column(int offset) {
        return offset - starts[line(offset) - 1] + 1;
    }

    public String place(int offset) {
        return place(line(offset), column(offset));
    }

    public static String place(int line, int column) {
        return "line " + line + ", column " + column;
    }
}
