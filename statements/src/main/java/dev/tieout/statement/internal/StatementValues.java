package dev.tieout.statement.internal;

import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.text.Wording;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the amounts and days of a statement, and refuses any that is not whole. */
record StatementValues(FileStatements statements) {
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d{1,28}(\\.\\d{0,10})?|\\.\\d{1,10})");
    private static final Pattern DAY = Pattern.compile("(\\d{4})-?(\\d\\d)-?(\\d\\d)");
    private static final int FEBRUARY = 2;
    private static final int DAYS_OF_AN_INTEREST_MONTH = 30;

    /** Reads an amount with a point or a comma as its decimal mark, and no mark for thousands. */
    BigDecimal amount(int line, @Nullable String text) {
        String digits = text == null ? "" : text.strip().replace(',', '.');
        if (!DECIMAL.matcher(digits).matches()) {
            throw notA("an amount", line, text);
        }
        return new BigDecimal(digits);
    }

    /** Reads the day with which a text starts, as yyyy-MM-dd or yyyyMMdd. It is the bank's day, whatever the zone. */
    @Nullable
    LocalDate day(int line, @Nullable String text) {
        if (text == null) {
            return null;
        }
        Matcher parts = DAY.matcher(text);
        if (!parts.lookingAt()) {
            throw notA("a date", line, text);
        }
        try {
            YearMonth month = YearMonth.of(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
            int day = Integer.parseInt(parts.group(3));
            // Banks that count interest in months of 30 days give value on 30 February.
            if (month.getMonthValue() == FEBRUARY && day > month.lengthOfMonth() && day <= DAYS_OF_AN_INTEREST_MONTH) {
                statements.notice(line, "February " + day + " was read as " + month.atEndOfMonth() + ".");
                return month.atEndOfMonth();
            }
            return month.atDay(day);
        } catch (DateTimeException e) {
            throw notA("a date", line, text);
        }
    }

    /** As {@link #day}, for yyMMdd, with years from 1970 to 2069. */
    @Nullable
    LocalDate shortDay(int line, @Nullable String text) {
        return text == null || text.isEmpty() ? null : day(line, (text.charAt(0) < '7' ? "20" : "19") + text);
    }

    TieoutException notA(String what, int line, @Nullable String text) {
        return statements.error(
                line, text == null ? what + " is missing." : '"' + Wording.printable(text) + "\" is not " + what + ".");
    }
}
