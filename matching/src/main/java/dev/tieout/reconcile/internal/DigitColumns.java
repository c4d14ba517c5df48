package dev.tieout.reconcile.internal;

import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.TextColumn;
import dev.tieout.table.internal.column.WordColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * References that are all digits this month are read as numbers. Where a SQL rule tests them for equality with text that
 * is no number, the database would fail on that text, so they are compared as text.
 */
final class DigitColumns {
    private static final String COLUMN = "\u0001(\\d+)\u0002";
    private static final String OPERAND = "(?:" + COLUMN + "|('[^']*'))";
    private static final Pattern MARK = Pattern.compile(COLUMN);
    private static final Pattern EQUALITY = Pattern.compile(OPERAND + "\\s*(?:=|<>|!=)\\s*" + OPERAND);
    private static final Pattern LIST = Pattern.compile("(?i)" + COLUMN + "\\s+(?:NOT\\s+)?IN\\s*\\(([^()]*)\\)");
    private static final Pattern LITERAL = Pattern.compile("'([^']*)'");
    private static final Pattern NUMBER = Pattern.compile("\\s*[+-]?(\\d+\\.?\\d*|\\.\\d+)\\s*");

    private final List<String> spellings = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();

    /** Notes one use of a column, and returns what stands for it until {@link #spelled}. */
    String mark(String spelling, Column column) {
        spellings.add(spelling);
        columns.add(column);
        return "\u0001" + (columns.size() - 1) + "\u0002";
    }

    String spelled(String marked) {
        EQUALITY.matcher(marked).results().forEach(test -> {
            compare(test.group(1), test.group(3), test.group(4));
            compare(test.group(3), test.group(1), test.group(2));
        });
        LIST.matcher(marked).results().forEach(test -> compare(test.group(1), null, test.group(2)));
        return MARK.matcher(marked).replaceAll(mark -> {
            int use = use(mark.group(1));
            return Matcher.quoteReplacement(use < 0 ? mark.group() : spellings.get(use));
        });
    }

    private void compare(@Nullable String own, @Nullable String otherColumn, @Nullable String literals) {
        int use = use(own);
        if (use >= 0
                && columns.get(use) instanceof WordColumn numbers
                && numbers.type() == ColumnType.NUMBER
                && numbers.scale() == 0
                && texts(use(otherColumn), literals)
                        .anyMatch(NUMBER.asMatchPredicate().negate())) {
            spellings.set(use, "CAST(" + spellings.get(use) + " AS VARCHAR)");
        }
    }

    private Stream<String> texts(int use, @Nullable String literals) {
        if (use >= 0 && columns.get(use) instanceof TextColumn texts) {
            return IntStream.range(0, texts.size())
                    .filter(row -> !texts.isNull(row))
                    .mapToObj(texts::present);
        }
        return LITERAL.matcher(literals == null ? "" : literals).results().map(literal -> literal.group(1));
    }

    private int use(@Nullable String number) {
        return number == null || number.length() > 6 || Integer.parseInt(number) >= columns.size()
                ? -1
                : Integer.parseInt(number);
    }
}
