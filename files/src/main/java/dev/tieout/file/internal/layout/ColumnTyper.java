package dev.tieout.file.internal.layout;

import dev.tieout.file.internal.read.FileRead;
import dev.tieout.file.internal.read.OptionName;
import dev.tieout.file.internal.spelling.ColumnName;
import dev.tieout.file.internal.spelling.DatePattern;
import dev.tieout.file.internal.spelling.DateReader;
import dev.tieout.file.internal.spelling.DateSpellings;
import dev.tieout.file.internal.spelling.Formulas;
import dev.tieout.file.internal.spelling.NumberReader;
import dev.tieout.file.internal.spelling.NumberedDates;
import dev.tieout.file.internal.spelling.PlainForm;
import dev.tieout.file.internal.spelling.PlainNumber;
import dev.tieout.file.internal.spelling.Spaces;
import dev.tieout.file.internal.spelling.SpelledColumn;
import dev.tieout.file.internal.spelling.SpelledNumber;
import dev.tieout.file.internal.spelling.TypeReader;
import dev.tieout.file.internal.spelling.WordReader;
import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.WordColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives each column the type that the user declared, or else the one that all its cells fit. */
final class ColumnTyper {
    private static final int CELLS_SAMPLED = 100;
    private static final long EXCEL_WHOLE_NUMBERS = 1_000_000_000_000_000L;

    private final Body body;
    private final boolean isSheet;
    private final FileRead reading;
    private final List<DatePattern> patterns;

    ColumnTyper(Body body, boolean isSheet, FileRead reading, List<DatePattern> patterns) {
        this.body = body;
        this.isSheet = isSheet;
        this.reading = reading;
        this.patterns = patterns;
    }

    Column typed(int index, String name, @Nullable ColumnType declared) {
        ColumnCells cells = body.column(index);
        if (declared == ColumnType.TEXT ? cells.isEmpty() : cells.isBlank()) {
            return Column.ofNulls(declared == null ? ColumnType.TEXT : declared, body.size());
        }
        boolean datesFirst = !patterns.isEmpty()
                && new DateSpellings(patterns).inGivenFormat(Spaces.strip(cells.spelling(cells.firstFilled()))) != null;
        PlainForm form = cells.form();
        Column typed = datesFirst || form == null || !form.suits(reading) ? null : cells.plain();
        boolean hasDecimals =
                typed instanceof WordColumn numbers && numbers.type() == ColumnType.NUMBER && numbers.scale() > 0;
        boolean markIsDoubted = hasDecimals
                && form instanceof PlainNumber number
                && reading.options().decimalMarkChar().orElse(number.mark()) != number.mark();
        boolean decimalIdentifier = declared == null && hasDecimals && ColumnName.isIdentifier(name);
        if (typed == null || markIsDoubted || decimalIdentifier || (declared != null && declared != typed.type())) {
            SpelledColumn column = spelled(cells, name);
            typed = declared == null ? inferred(column, datesFirst) : column.as(declared, patterns);
            if (typed.type() == ColumnType.TEXT) {
                if (!isSheet && Formulas.isQuotedText(cells.spelling(cells.firstFilled()))) {
                    column.notice("has text written as =\"...\", which was read without those marks.");
                    return Formulas.unquoted(column.text());
                }
                return cells.hasApostrophe() && !isSheet ? Formulas.unguarded(column.text()) : typed;
            }
            column.reportNulls(typed.nulls());
        }
        return declared == null && typed.type() == ColumnType.NUMBER
                ? reconsidered(cells, name, (WordColumn) typed)
                : typed;
    }

    /** Numbers may be dates in disguise, or a workbook's text. */
    private Column reconsidered(ColumnCells cells, String name, WordColumn numbers) {
        if (NumberedDates.fill(name, numbers, NumberedDates::compact)) {
            reading.notice("column " + FileRead.quote(name) + " was read as dates written yyyyMMdd.");
            return spelled(cells, name).as(ColumnType.DATE, patterns);
        }
        if (NumberedDates.fill(name, numbers, NumberedDates::serial)) {
            throw spelled(cells, name)
                    .error(
                            Code.AMBIGUOUS_FILE,
                            numbers.nulls().nextClearBit(0),
                            "may be a date that a spreadsheet saved as a count of days. Read the column with "
                                    + OptionName.columnType(name, ColumnType.DATE) + " or "
                                    + OptionName.columnType(name, ColumnType.NUMBER) + ".");
        }
        if (ColumnName.isDate(name)
                && (NumberedDates.fill(numbers, NumberedDates::serial)
                        || NumberedDates.fill(numbers, NumberedDates::compact))) {
            reading.notice("column " + FileRead.quote(name) + " was read as numbers, which may be dates. If so, use "
                    + OptionName.columnType(name, ColumnType.DATE) + ".");
        }
        boolean wasText = isSheet && cells.workbookNumbers().isEmpty();
        if (wasText && looksLikeCodes(numbers) && !ColumnName.isAmount(name)) {
            return cells.text();
        } else if (wasText) {
            reading.notice("column " + FileRead.quote(name) + " holds numbers stored as text, read as numbers. To keep"
                    + " the text, use " + OptionName.columnType(name, ColumnType.TEXT) + ".");
        }
        return numbers;
    }

    private SpelledColumn spelled(ColumnCells cells, String name) {
        return new SpelledColumn(name, cells.text(), cells.workbookNumbers(), body::rowNumber, reading);
    }

    /** Whole numbers that a workbook could have held as numbers, and holds as text, were meant as text. */
    private static boolean looksLikeCodes(WordColumn numbers) {
        boolean codes = numbers.scale() == 0 && numbers.isNarrow();
        for (int row = 0; codes && row < numbers.size(); row++) {
            codes = numbers.longs()[row] >= 0 && numbers.longs()[row] < EXCEL_WHOLE_NUMBERS;
        }
        return codes;
    }

    private Column inferred(SpelledColumn column, boolean datesFirst) {
        List<String> sample = new ArrayList<>();
        for (int row = 0; row < column.size() && sample.size() < CELLS_SAMPLED; row++) {
            String cell = column.value(row);
            if (cell != null) {
                sample.add(cell);
            }
        }
        TypeReader numbers = new NumberReader(column, false);
        TypeReader dates = new DateReader(column, null, patterns);
        TypeReader booleans = WordReader.ofBooleans(column, false);
        TypeReader nearest = null;
        for (TypeReader reader : datesFirst ? List.of(dates, numbers) : List.of(numbers, dates, booleans)) {
            if (acceptsHalf(reader, sample)) {
                if (reader == numbers && ColumnName.isIdentifier(column.name()) && hasMarks(column)) {
                    // As numbers, 7001.1 and 7001.10 would be one reference.
                    column.notice(
                            "is named like an identifier, so it was read as text and not as decimals. For numbers, use "
                                    + OptionName.columnType(column.name(), ColumnType.NUMBER) + ".");
                    return column.text();
                }
                Column typed = reader.read();
                if (typed != null) {
                    return typed;
                }
                nearest = nearest == null ? reader : nearest;
            }
        }
        int stray = nearest == null ? -1 : column.firstRefused(nearest);
        if (stray >= 0 && !isCode(column.stripped(stray))) {
            column.notice("was read as text because of " + column.cite(stray) + ".");
        } else {
            TextNotice.give(column, sample);
        }
        return column.text();
    }

    private static boolean hasMarks(SpelledColumn column) {
        return IntStream.range(0, column.size())
                .mapToObj(column::value)
                .anyMatch(cell -> cell != null && (cell.contains(".") || cell.contains(",")));
    }

    private static boolean acceptsHalf(TypeReader reader, List<String> sample) {
        int accepted = 0;
        for (String cell : sample) {
            accepted += reader.accepts(cell) ? 1 : 0;
        }
        return accepted > 0 && accepted * 2 >= sample.size();
    }

    private static boolean isCode(String cell) {
        SpelledNumber number = SpelledNumber.of(cell);
        return number != null && number.isCode() && !number.hasMark();
    }
}
