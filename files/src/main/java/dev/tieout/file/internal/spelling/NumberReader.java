package dev.tieout.file.internal.spelling;

import dev.tieout.file.internal.read.OptionName;
import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.WordBuilder;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a column as numbers, under the one decimal mark that all its cells allow. */
public final class NumberReader implements TypeReader {
    private final SpelledColumn column;
    private final boolean declared;
    private int pointRow = -1;
    private int commaRow = -1;
    private int openRow = -1;
    private int shortenedRow = -1;
    private int currencyRow = -1;
    private int otherCurrencyRow = -1;
    private String currency = "";
    private int debitRow = -1;
    private int creditRow = -1;
    private int unmarkedRow = -1;
    private boolean hasMarks;
    private boolean hasCurrencyCodes;

    /** A column that the user declared as NUMBER may hold 007 and several currencies. */
    public NumberReader(SpelledColumn column, boolean declared) {
        this.column = column;
        this.declared = declared;
    }

    @Override
    public boolean accepts(String cell) {
        SpelledNumber number = spelled(cell);
        return number != null && (number.value('.') != null || number.value(',') != null);
    }

    @Override
    public @Nullable Column read() {
        WordBuilder numbers = null;
        for (int row = 0; row < column.size(); row++) {
            String cell = column.value(row);
            BigDecimal value = cell == null ? null : survey(row, cell);
            if (cell != null && value == null) {
                return null;
            }
            // Most text columns fail at once, before the array is worth having.
            numbers = numbers == null ? new WordBuilder(ColumnType.NUMBER, column.size()) : numbers;
            numbers.add(value);
        }
        if (numbers == null || (hasCurrencyCodes && !hasMarks && !declared && !ColumnName.isAmount(column.name()))) {
            return null;
        }
        refuseWhatIsUnsafe();
        char mark = openRow >= 0 ? decimalMark() : '.';
        boolean creditsAreNegative = settleSides();
        return mark == ',' || creditsAreNegative ? readAgain(mark, creditsAreNegative) : numbers.build();
    }

    /** Notes what the cell shows of its column, and returns its value, taking a mark that is open for a point. */
    private @Nullable BigDecimal survey(int row, String cell) {
        SpelledNumber number = spelled(cell);
        if (number == null) {
            return null;
        }
        BigDecimal withPoint = number.value('.');
        BigDecimal withComma = null;
        if (number.hasMark() && !column.workbookNumbers().get(row)) {
            withComma = number.value(',');
            if (withComma == null) {
                pointRow = pointRow < 0 ? row : pointRow;
            } else if (withPoint == null) {
                commaRow = commaRow < 0 ? row : commaRow;
            } else {
                openRow = openRow < 0 ? row : openRow;
            }
        }
        hasMarks |= number.hasMark();
        hasCurrencyCodes |= number.hasCurrencyCode() || number.hasSide();
        debitRow = debitRow < 0 && number.sign() == 'D' ? row : debitRow;
        creditRow = creditRow < 0 && number.sign() == 'C' ? row : creditRow;
        BigDecimal value = withPoint != null ? withPoint : withComma;
        unmarkedRow = unmarkedRow < 0 && !number.hasSide() && value != null && value.signum() != 0 ? row : unmarkedRow;
        shortenedRow = shortenedRow < 0 && number.isShortened() ? row : shortenedRow;
        if (!number.currency().isEmpty() && currencyRow < 0) {
            currency = number.currency();
            currencyRow = row;
        } else if (!number.currency().isEmpty() && !number.currency().equals(currency) && otherCurrencyRow < 0) {
            otherCurrencyRow = row;
        }
        return value;
    }

    private void refuseWhatIsUnsafe() {
        String asText = OptionName.columnType(column.name(), ColumnType.TEXT);
        String asNumber = OptionName.columnType(column.name(), ColumnType.NUMBER);
        if (pointRow >= 0 && commaRow >= 0) {
            throw column.error(
                    Code.AMBIGUOUS_FILE,
                    commaRow,
                    "needs a decimal comma, but " + column.cite(pointRow) + " needs a decimal point. Spell them alike,"
                            + " or keep the column as text with " + asText + ".");
        }
        if (otherCurrencyRow >= 0 && !declared) {
            throw column.error(
                    Code.AMBIGUOUS_FILE,
                    otherCurrencyRow,
                    "is in another currency than " + column.cite(currencyRow) + ". Keep the column as text with "
                            + asText + ", or drop the currencies with " + asNumber + ".");
        }
        if (shortenedRow >= 0 && !declared) {
            throw column.error(
                    Code.AMBIGUOUS_FILE,
                    shortenedRow,
                    "looks like a long number whose last digits a spreadsheet dropped. Export it again with every"
                            + " digit, or take it as it is with " + asNumber + ".");
        }
        if (currencyRow >= 0) {
            column.notice("was read as numbers, without " + (otherCurrencyRow < 0 ? currency : "its currencies") + ".");
        }
    }

    private char decimalMark() {
        Optional<Character> given = column.reading().options().decimalMarkChar();
        int evidence = Math.max(pointRow, commaRow);
        char evident = pointRow >= 0 ? '.' : ',';
        if (evidence >= 0 && given.isPresent() && given.get() != evident) {
            throw column.error(
                    Code.AMBIGUOUS_FILE,
                    evidence,
                    "does not fit the decimal mark that was given, and the value of " + column.cite(openRow)
                            + " depends on it. Correct the cell, or use " + OptionName.decimalMark(evident) + ".");
        }
        if (evidence < 0 && given.isEmpty()) {
            throw column.error(
                    Code.AMBIGUOUS_FILE,
                    openRow,
                    "is ambiguous: it could be " + valueAt(openRow, '.').toPlainString() + " or "
                            + valueAt(openRow, ',').toPlainString() + ", and no other cell of the column tells."
                            + " Give the decimal mark with " + OptionName.decimalMark('.') + " or "
                            + OptionName.decimalMark(',')
                            + ".");
        }
        return evidence >= 0 ? evident : given.get();
    }

    /** Returns whether CR is negative, as on a card statement that marks only its refunds. */
    private boolean settleSides() {
        if (debitRow >= 0 && creditRow >= 0 && unmarkedRow >= 0) {
            throw column.error(
                    Code.AMBIGUOUS_FILE,
                    unmarkedRow,
                    "has neither DR nor CR, as " + column.cite(debitRow)
                            + " has. Mark it, or keep the column as text with "
                            + OptionName.columnType(column.name(), ColumnType.TEXT) + ".");
        }
        boolean onlyCredits = creditRow >= 0 && unmarkedRow >= 0;
        if (debitRow >= 0 || creditRow >= 0) {
            column.notice("was read as numbers, with "
                    + (onlyCredits
                            ? "CR as negative and unmarked amounts as they stand."
                            : "DR as negative and CR as positive."));
        }
        return onlyCredits;
    }

    private Column readAgain(char mark, boolean creditsAreNegative) {
        WordBuilder numbers = new WordBuilder(ColumnType.NUMBER, column.size());
        for (int row = 0; row < column.size(); row++) {
            String cell = column.value(row);
            SpelledNumber number = cell == null ? null : spelled(cell);
            BigDecimal value = number == null
                    ? null
                    : number.value(column.workbookNumbers().get(row) ? '.' : mark);
            value = number != null && value == null ? number.value(',') : value;
            numbers.add(
                    value != null && number != null && creditsAreNegative && number.sign() == 'C'
                            ? value.negate()
                            : value);
        }
        return numbers.build();
    }

    private BigDecimal valueAt(int row, char decimalMark) {
        SpelledNumber number = Objects.requireNonNull(spelled(column.stripped(row)));
        return Objects.requireNonNull(number.value(decimalMark));
    }

    private @Nullable SpelledNumber spelled(String cell) {
        SpelledNumber number = SpelledNumber.of(cell);
        return number == null || (number.isCode() && !declared) ? null : number;
    }
}
