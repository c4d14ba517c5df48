package dev.tieout.table.internal.text;

import com.google.re2j.Pattern;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.IntStream;

/**
 * Reads a regular expression before RE2/J does, which has no limits of its own. Errors of syntax are left for it to name.
 *
 * <p>RE2/J also never returns when it ignores the case of U+1C80 to U+1C88, old Cyrillic letters that are newer than its
 * tables. So wherever case is ignored, those are rewritten to match only themselves.
 */
final class PatternScanner {
    private static final int LARGEST = 20_000;
    private static final int DEEPEST = 100;
    private static final int MOST_GROUPS = 200;
    private static final int FIRST_UNFOLDABLE = 0x1C80;
    private static final int LAST_UNFOLDABLE = 0x1C88;
    private static final int LAST_CASED = 0x1FFFF;

    /** What a class such as \pL counts as: it is hundreds of ranges. */
    private static final int SIZE_OF_NAMED_CLASS = 10;

    private static final int SIZE_OF_REWRITTEN_CLASS = 500;
    private static final int NOT_A_CHARACTER = -1;

    private record Group(long sizeBefore, boolean ignoredCase) {}

    private final String source;
    private final StringBuilder safe = new StringBuilder();
    private final Deque<Group> open = new ArrayDeque<>();
    private int at;
    private int groups;
    private boolean ignoresCase;

    /** The size of all that has been read, with counted repeats written out, and that of its last part. */
    private long size;

    private long sizeOfLast;

    private PatternScanner(String source) {
        this.source = source;
    }

    /** Returns the pattern in a form that RE2/J compiles in little time and memory, or refuses it. */
    static String safeForm(String source) {
        PatternScanner scanner = new PatternScanner(source);
        requireShort(source);
        while (scanner.at < source.length()) {
            scanner.readPart();
            require(
                    scanner.size <= LARGEST,
                    "is larger than the limit of 20,000 characters once its counted repeats are written out. Use + or * instead.");
        }
        return scanner.safe.toString();
    }

    static void requireShort(String source) {
        require(source.length() <= LARGEST, "is longer than the limit of 20,000 characters.");
    }

    private static void require(boolean withinLimit, String otherwise) {
        if (!withinLimit) {
            throw new TieoutException(Code.LIMIT_EXCEEDED, "The regular expression " + otherwise);
        }
    }

    private void readPart() {
        int start = at;
        if (skip("[")) {
            readClass(start);
        } else if (skip("\\Q")) {
            readQuoted();
        } else if (skip("(")) {
            openGroup();
            safe.append(source, start, at);
        } else if (!open.isEmpty() && skip(")")) {
            Group group = open.pop();
            ignoresCase = group.ignoredCase;
            sizeOfLast = ++size - group.sizeBefore;
            safe.append(')');
        } else if (readRepeat()) {
            safe.append(source, start, at);
        } else {
            addCharacter(readCharacter(), source.substring(start, at));
        }
    }

    private void addCharacter(int character, String written) {
        sizeOfLast = written.startsWith("\\p") || written.startsWith("\\P") ? SIZE_OF_NAMED_CLASS : 1;
        size += sizeOfLast;
        safe.append(ignoresCase && isUnfoldable(character, character) ? "(?-i:" + written + ")" : written);
    }

    private void readQuoted() {
        while (at < source.length() && !skip("\\E")) {
            int character = next();
            addCharacter(character, escaped(character));
        }
    }

    private void openGroup() {
        Group group = new Group(size++, ignoresCase);
        if (!skip("?") || skip("P<") || skip("<")) {
            require(++groups <= MOST_GROUPS, "has more than the limit of 200 groups.");
        } else {
            for (boolean on = true; at < source.length() && "imsU-".indexOf(source.charAt(at)) >= 0; at++) {
                on &= source.charAt(at) != '-';
                ignoresCase = source.charAt(at) == 'i' ? on : ignoresCase;
            }
            if (skip(")")) {
                return;
            }
        }
        open.push(group);
        require(open.size() <= DEEPEST, "is nested deeper than the limit of 100.");
    }

    private boolean readRepeat() {
        int start = at;
        long times = 1;
        if (skip("{")) {
            times = readNumber(10, Integer.MAX_VALUE);
            times = times >= 0 && skip(",") ? Math.max(times, readNumber(10, Integer.MAX_VALUE)) : times;
            if (times < 0 || !skip("}")) {
                at = start;
                return false;
            }
        } else if (!skip("*") && !skip("+") && !skip("?")) {
            return false;
        }
        long more = sizeOfLast * Math.max(0, times - 1) + 1;
        size += more;
        sizeOfLast += more;
        return true;
    }

    private void readClass(int start) {
        boolean negated = skip("^");
        StringBuilder foldable = new StringBuilder();
        StringBuilder unfoldable = new StringBuilder();
        sizeOfLast = 1;
        for (int first = at; at < source.length() && (at == first || source.charAt(at) != ']'); ) {
            readRange(foldable, unfoldable);
        }
        // RE2/J folds a class before it finds that its end is missing.
        String end = skip("]") ? "])" : "";
        if (ignoresCase && !unfoldable.isEmpty()) {
            size += SIZE_OF_REWRITTEN_CLASS;
            safe.append(negated ? "(?-i:[^" : "(?-i:[")
                    .append(unfoldable)
                    .append(inEveryCase(foldable.toString()))
                    .append(end);
        } else {
            safe.append(source, start, at);
        }
        size++;
    }

    private void readRange(StringBuilder foldable, StringBuilder unfoldable) {
        int start = at;
        int endOfName = source.startsWith("[:", at) ? source.indexOf(":]", at) : -1;
        at = endOfName < 0 ? at : endOfName + 2;
        int low = endOfName < 0 ? readCharacter() : NOT_A_CHARACTER;
        if (low == NOT_A_CHARACTER) {
            size += SIZE_OF_NAMED_CLASS;
            foldable.append(source, start, at);
            return;
        }
        int high = at + 1 < source.length() && !source.startsWith("-]", at) && skip("-") ? readCharacter() : low;
        // RE2/J folds a range one character at a time.
        size += ignoresCase ? Math.max(0, Math.min(high, LAST_CASED) - low) / 256 : 0;
        if (isUnfoldable(low, high)) {
            unfoldable.append(range(Math.max(low, FIRST_UNFOLDABLE), Math.min(high, LAST_UNFOLDABLE)));
            foldable.append(low < FIRST_UNFOLDABLE ? range(low, FIRST_UNFOLDABLE - 1) : "");
            foldable.append(high > LAST_UNFOLDABLE ? range(LAST_UNFOLDABLE + 1, high) : "");
        } else {
            foldable.append(high == NOT_A_CHARACTER ? source.substring(start, at) : range(low, high));
        }
    }

    /** Returns the items of a class that matches, with case, what these match without. */
    private static String inEveryCase(String items) {
        if (items.isEmpty()) {
            return "";
        }
        Pattern folded = Pattern.compile("(?i)[" + items + "]");
        StringBuilder all = new StringBuilder(items);
        IntStream.rangeClosed(0, LAST_CASED)
                .filter(c -> Character.toUpperCase(c) != c || Character.toLowerCase(c) != c || c == 'ß')
                .filter(c -> folded.matches(Character.toString(c)))
                .forEach(c -> all.append(escaped(c)));
        return all.toString();
    }

    /** Reads one character, which may be escaped, or a class such as \d. */
    private int readCharacter() {
        int character = next();
        if (character != '\\' || at == source.length()) {
            return character;
        }
        if (Character.digit(source.charAt(at), 8) >= 0) {
            return readNumber(8, 3);
        }
        int letter = next();
        if (letter == 'x') {
            boolean braced = skip("{");
            int code = readNumber(16, braced ? Integer.MAX_VALUE : 2);
            return !braced || skip("}") ? code : NOT_A_CHARACTER;
        }
        if ((letter == 'p' || letter == 'P') && at < source.length()) {
            at = 1 + (source.charAt(at) == '{' ? Math.max(at, source.indexOf('}', at)) : at);
        }
        int control = "afnrtv".indexOf(letter);
        return control >= 0
                ? "\7\f\n\r\t\13".charAt(control)
                : letter < 0x80 && Character.isLetterOrDigit(letter) ? NOT_A_CHARACTER : letter;
    }

    /** Returns -1 if no digit follows. A number past every limit is cut short. */
    private int readNumber(int radix, int mostDigits) {
        int number = -1;
        for (int start = at;
                at - start < mostDigits && at < source.length() && Character.digit(source.charAt(at), radix) >= 0;
                at++) {
            number = Math.min(
                    Character.MAX_CODE_POINT + 1,
                    Math.max(0, number) * radix + Character.digit(source.charAt(at), radix));
        }
        return number;
    }

    private int next() {
        int character = source.codePointAt(at);
        at += Character.charCount(character);
        return character;
    }

    private boolean skip(String text) {
        boolean found = source.startsWith(text, at);
        at += found ? text.length() : 0;
        return found;
    }

    private static boolean isUnfoldable(int low, int high) {
        return low <= high && low <= LAST_UNFOLDABLE && high >= FIRST_UNFOLDABLE;
    }

    private static String range(int low, int high) {
        return escaped(low) + "-" + escaped(high);
    }

    private static String escaped(int character) {
        return "\\x{" + Integer.toHexString(character) + "}";
    }
}
