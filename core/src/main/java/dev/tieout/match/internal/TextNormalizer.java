package dev.tieout.match.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.match.Ignore;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.TextBuilder;
import dev.tieout.table.internal.column.TextColumn;
import dev.tieout.table.internal.job.Job;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Removes from texts what a tolerance ignores. */
final class TextNormalizer {
    private static final int DROPPED = -1;

    private final Set<Ignore> ignored;
    private final boolean dropsZeros;
    private final int[] ascii = new int[128];

    TextNormalizer(Set<Ignore> ignored) {
        this.ignored = ignored;
        this.dropsZeros = ignored.contains(Ignore.LEADING_ZEROS);
        Arrays.setAll(ascii, this::map);
    }

    Column normalize(TextColumn texts, Job job) {
        if (texts.size() == 0) {
            return texts;
        }
        Column[] blocks = new Column[Job.blockCount(texts.size())];
        job.blocks(texts.size(), (from, to) -> blocks[from / Job.BLOCK] = normalize(texts, from, to));
        return Column.concat(List.of(blocks));
    }

    String normalize(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        char[] chars = new char[bytes.length];
        int length = mapAll(bytes, 0, bytes.length, chars);
        return new String(chars, 0, dropsZeros ? dropLeadingZeros(chars, length) : length);
    }

    private Column normalize(TextColumn texts, int from, int to) {
        TextBuilder result = new TextBuilder(to - from, texts.start(to) - texts.start(from));
        char[] chars = new char[64];
        for (int row = from; row < to; row++) {
            if (texts.isNull(row)) {
                result.addNull();
                continue;
            }
            if (chars.length < texts.length(row)) {
                chars = new char[2 * texts.length(row)];
            }
            int length = mapAll(texts.bytes(), texts.start(row), texts.start(row + 1), chars);
            result.addChars(chars, 0, dropsZeros ? dropLeadingZeros(chars, length) : length);
        }
        return result.build();
    }

    private int mapAll(byte[] bytes, int from, int to, char[] chars) {
        int length = 0;
        int at = from;
        for (; at < to && bytes[at] >= 0; at++) {
            int mapped = ascii[bytes[at]];
            chars[length] = (char) mapped;
            length += mapped == DROPPED ? 0 : 1;
        }
        String rest = at < to ? new String(bytes, at, to - at, UTF_8) : "";
        for (int i = 0; i < rest.length(); i += Character.charCount(rest.codePointAt(i))) {
            int codePoint = rest.codePointAt(i);
            int mapped = codePoint < ascii.length ? ascii[codePoint] : map(codePoint);
            length += mapped == DROPPED ? 0 : Character.toChars(mapped, chars, length);
        }
        return length;
    }

    private int map(int codePoint) {
        if ((ignored.contains(Ignore.SPACES) && isSpace(codePoint))
                || (ignored.contains(Ignore.PUNCTUATION) && isPunctuation(codePoint))) {
            return DROPPED;
        }
        return ignored.contains(Ignore.CASE) ? Character.toLowerCase(Character.toUpperCase(codePoint)) : codePoint;
    }

    private static boolean isSpace(int codePoint) {
        return Character.isWhitespace(codePoint) || Character.isSpaceChar(codePoint);
    }

    private static boolean isPunctuation(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.CONNECTOR_PUNCTUATION,
                    Character.DASH_PUNCTUATION,
                    Character.START_PUNCTUATION,
                    Character.END_PUNCTUATION,
                    Character.INITIAL_QUOTE_PUNCTUATION,
                    Character.FINAL_QUOTE_PUNCTUATION,
                    Character.OTHER_PUNCTUATION -> true;
            default -> "+<=>^`|~".indexOf(codePoint) >= 0;
        };
    }

    private static int dropLeadingZeros(char[] chars, int length) {
        int kept = 0;
        for (int i = 0; i < length; i++) {
            boolean inNumber = kept > 0
                    && (isDigit(chars[kept - 1])
                            || (kept > 1
                                    && (chars[kept - 1] == '.' || chars[kept - 1] == ',')
                                    && isDigit(chars[kept - 2])));
            if (inNumber || chars[i] != '0' || i + 1 == length || !isDigit(chars[i + 1])) {
                chars[kept++] = chars[i];
            }
        }
        return kept;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
