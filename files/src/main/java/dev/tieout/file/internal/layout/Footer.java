package dev.tieout.file.internal.layout;

import dev.tieout.file.internal.read.FileRead;
import dev.tieout.file.internal.read.OptionName;
import dev.tieout.file.internal.spelling.SpelledNumber;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException.Code;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** The totals and notes under a table. A row that could as well be data is kept or refused, never guessed away. */
final class Footer {
    private static final int MOST_ROWS = 10;

    private final List<SampleRow> rows = new ArrayList<>();
    private final FileRead reading;
    private final boolean guessed;

    /** Takes the footer off the body. */
    Footer(Body body, FileRead reading) {
        OptionalInt given = reading.options().footerRowCount();
        this.reading = reading;
        this.guessed = given.isEmpty();
        int count = given.isPresent() ? given.getAsInt() : guess(body);
        if (count > body.size()) {
            throw reading.error(
                    Code.FILE_ERROR,
                    count + " footer rows were to be skipped, but it has only " + body.size() + " below its header.");
        }
        int first = body.size() - count;
        for (int i = first; i < first + Math.min(count, MOST_ROWS); i++) {
            rows.add(body.row(i));
            reading.notice("skipped row " + body.rowNumber(i) + ", a footer: "
                    + body.row(i).quoted() + ".");
        }
        if (count > MOST_ROWS) {
            reading.notice("skipped " + (count - MOST_ROWS) + " more footer rows.");
        }
        body.truncate(first);
    }

    /** A row that reads "Total" is a footer only if its numbers are totals. Otherwise it may be a customer's name. */
    void verify(Table table, List<String> names) {
        List<SampleRow> totals =
                rows.stream().filter(row -> row.filled() > 1 && isTotal(row)).toList();
        if (guessed && !totals.isEmpty() && totals.stream().noneMatch(row -> addsUp(row, table, names))) {
            throw reading.error(
                    Code.AMBIGUOUS_FILE,
                    totals.get(0).number(),
                    totals.get(0).quoted() + " looks like a total, but is not the sum of the rows above. Skip it with "
                            + OptionName.footerRows(rows.size()) + ", or keep it as data with "
                            + OptionName.footerRows(0) + ".");
        }
    }

    private static boolean addsUp(SampleRow row, Table table, List<String> names) {
        boolean totalsOne = false;
        for (int i = 0; i < names.size(); i++) {
            SpelledNumber number = SpelledNumber.of(row.cell(i));
            String name = names.get(i);
            if (number != null && table.columnNames().contains(name) && table.columnType(name) == ColumnType.NUMBER) {
                BigDecimal sum = table.sum(name);
                if (!isEqual(number, '.', sum) && !isEqual(number, ',', sum)) {
                    return false;
                }
                totalsOne = true;
            }
        }
        return totalsOne;
    }

    private static boolean isEqual(SpelledNumber number, char decimalMark, BigDecimal sum) {
        BigDecimal value = number.value(decimalMark);
        return value != null && value.compareTo(sum) == 0;
    }

    private static int guess(Body body) {
        int count = 0;
        for (int back = 1; back <= MOST_ROWS && back < body.size() && body.width() > 1; back++) {
            int index = body.size() - back;
            SampleRow row = body.row(index);
            boolean total = isTotal(row);
            if (!total && row.filled() > 1) {
                break;
            }
            if (total || isNote(body, index, row)) {
                count = back;
            } else if (!isPhrase(row)) {
                break;
            }
        }
        return count;
    }

    private static boolean isTotal(SampleRow row) {
        int labels = 0;
        for (String value : row.values()) {
            if (SpelledNumber.of(value) == null
                    && (++labels > 1 || !Words.TOTAL.matcher(value).matches())) {
                return false;
            }
        }
        return labels == 1;
    }

    private static boolean isPhrase(SampleRow row) {
        return row.cell(0).contains(" ") && !SampleRow.isFigure(row.cell(0));
    }

    /** A phrase alone in its row, which either says that it is a note or is set apart from the table. */
    private static boolean isNote(Body body, int index, SampleRow row) {
        boolean afterGap = body.rowNumber(index - 1) + 1 < row.number();
        boolean gapsAreUsual = index > 1 && body.rowNumber(index - 2) + 1 < body.rowNumber(index - 1);
        boolean cutShort = body.isShort(index) && !body.isShort(index - 1);
        return isPhrase(row)
                && (Words.NOTE.matcher(row.cell(0)).lookingAt() || (cutShort && afterGap && !gapsAreUsual));
    }

    /** Loaded only when a file needs them. */
    private static final class Words {
        static final Pattern TOTAL = Pattern.compile(
                "(?iu)((grand|sub)[ -]?)?(totals?|totale|totaal|totais|sum|summe|somme|suma|gesamt(summe)?)"
                        + "( (general|général|geral|amount|result))?\\h*:?");
        static final Pattern NOTE = Pattern.compile("(?i)# |\\W*((report )?(generated|printed|exported|created)"
                + " (on|at|by|from|\\d)|end of |page \\d|(notes?|source): |\\d+ (rows?|records?)\\b)");
    }
}
