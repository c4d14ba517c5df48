package dev.tieout.file.internal.layout;

import dev.tieout.file.internal.read.FileRead;
import dev.tieout.file.internal.spelling.ColumnName;
import dev.tieout.table.TieoutException.Code;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** The notes under a table, or as many last rows as the user said. */
final class Footer {
    private static final int MOST_ROWS = 30;
    private static final int MOST_SHOWN = 10;
    private static final int WORDS_OF_A_SENTENCE = 5;

    private Footer() {}

    /** Takes the footer off the body. */
    static void remove(Body body, FileRead reading) {
        OptionalInt given = reading.options().footerRowCount();
        int count = given.isPresent() ? given.getAsInt() : notes(body);
        if (count > body.size()) {
            throw reading.error(
                    Code.FILE_ERROR,
                    count + " footer rows were to be skipped, but it has only " + body.size() + " below its header.");
        }
        int first = body.size() - count;
        for (int i = first; i < first + Math.min(count, MOST_SHOWN); i++) {
            reading.notice("skipped row " + body.rowNumber(i) + ", a footer: "
                    + body.row(i).quoted() + ".");
        }
        if (count > MOST_SHOWN) {
            reading.notice("skipped " + (count - MOST_SHOWN) + " more footer rows.");
        }
        body.removeFooter(count);
    }

    private static int notes(Body body) {
        if (saysThereAreNoRows(body)) {
            return 1;
        }
        int count = 0;
        RowShapes shapes = new RowShapes(body);
        for (int back = 1; back <= MOST_ROWS && back < body.size(); back++) {
            int index = body.size() - back;
            SampleRow row = body.row(index);
            if (row.isRule() || (body.width() > 1 && isNote(body, index, row, shapes))) {
                count = back;
            } else if (row.filled() > 1 || !isPhrase(row) || body.width() == 1) {
                break;
            }
        }
        return count;
    }

    /** An export with no rows may have a phrase under its header, in place of the first date. */
    private static boolean saysThereAreNoRows(Body body) {
        return body.size() == 1
                && body.width() > 1
                && ColumnName.isDate(body.label(0))
                && body.row(0).filled() == 1
                && RowShapes.kind(body.row(0).cell(0)) == RowShapes.Kind.WORDS
                && isPhrase(body.row(0));
    }

    private static boolean isPhrase(SampleRow row) {
        return firstValue(row).contains(" ") && !SampleRow.isFigure(firstValue(row));
    }

    private static String firstValue(SampleRow row) {
        return row.values().stream().findFirst().orElse("");
    }

    /** Words with no amount beside them, which stand in place of a date, are set apart, or say that they are a note. */
    private static boolean isNote(Body body, int index, SampleRow row, RowShapes shapes) {
        boolean hasNoNumber = row.values().stream().noneMatch(cell -> RowShapes.kind(cell) == RowShapes.Kind.NUMBER);
        boolean startsWithWords = RowShapes.kind(row.cell(0)) == RowShapes.Kind.WORDS;
        if (shapes.dateColumn() == 0
                && startsWithWords
                && hasNoNumber
                && (isPhrase(row) || row.filled() == 1 || row.cell(0).endsWith(":"))) {
            return true;
        }
        if (row.filled() > 1 || !isPhrase(row)) {
            return false;
        }
        boolean afterGap = body.rowNumber(index - 1) + 1 < row.number();
        boolean gapsAreUsual = index > 1 && body.rowNumber(index - 2) + 1 < body.rowNumber(index - 1);
        boolean cutShort = body.isShort(index) && !body.isShort(index - 1);
        boolean isSentence = firstValue(row).split(" +", -1).length >= WORDS_OF_A_SENTENCE;
        boolean outOfPlace = shapes.holdsNoWords(0) || shapes.dateColumn() >= 0;
        return Words.NOTE.matcher(firstValue(row)).lookingAt()
                || (afterGap && !gapsAreUsual && (cutShort || outOfPlace || isSentence))
                || (outOfPlace && isSentence)
                || body.row(index - 1).isRule();
    }

    /** Loaded only when a file needs them. */
    private static final class Words {
        static final Pattern NOTE = Pattern.compile("(?i)# |\\W*((report )?(generated|printed|exported|created)"
                + " (on|at|by|from|\\d)|end of |page \\d|(notes?|source): |\\d+ (rows?|records?)\\b)");
    }
}
