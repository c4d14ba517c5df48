package dev.tieout.statement.internal;

import static java.util.Objects.requireNonNull;

import com.prowidesoftware.swift.model.field.Field61;
import dev.tieout.file.FileInput;
import dev.tieout.table.internal.text.Wording;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads MT940 and MT942 field by field, with or without SWIFT's envelope. */
final class Mt940Reader {
    private static final Pattern TAG = Pattern.compile("(?:.*\\{4:|[\\x01\\x03]+)?:(\\d\\d[A-Z]?|NS):");
    private static final Pattern END = Pattern.compile("-(?:}.*|XXX|\\x03.*)?\\s*");
    private static final Pattern BALANCE = Pattern.compile("([CD])(\\d{6})([A-Z]{3})(\\d+,\\d*)");
    private static final Pattern SUMMARY = Pattern.compile("(\\d{1,9})[A-Z]{3}(\\d+,\\d*)");
    /** The library splits any text somehow, so the part that holds the money is checked first. */
    private static final Pattern MOVEMENT = Pattern.compile("\\d{6}(?:\\d{4})?[RE]?[CD][A-Z]?\\d+(?:,\\d*)?[A-Z]");

    private static final int FULL_LINE = 65;
    private static final int LONGEST_FIELD = 1 << 16;

    private final FileStatements statements;
    private final StatementValues values;
    private final StringBuilder field = new StringBuilder();
    private final StringBuilder narrative = new StringBuilder();
    private final int[] debitsAndCredits = new int[2];
    private String tag = "";
    private int line;
    private @Nullable OpenStatement open;
    private @Nullable BankEntry entry;
    private boolean interim;
    private boolean closed;
    private boolean continues;

    Mt940Reader(FileStatements statements) {
        this.statements = statements;
        this.values = new StatementValues(statements);
    }

    void read(FileInput file) throws IOException {
        // Only a full line can end in a space that belongs to its text.
        StatementLines.read(
                file, (number, text) -> take(number, text.length() < FULL_LINE ? text.stripTrailing() : text));
        endField();
        endStatement();
        if (continues) {
            statements.notice(line, "the last statement ends with an interim balance, so a page may be missing.");
        }
    }

    private void take(int number, String text) {
        Matcher start = TAG.matcher(text);
        if (start.lookingAt() && (!tag.equals("86") || isKnown(start.group(1)))) {
            endField();
            tag = start.group(1);
            line = number;
            field.append(text, start.end(), text.length());
        } else if (END.matcher(text).matches()) {
            endField();
            closed |= interim;
        } else if (!tag.isEmpty()) {
            field.append('\n').append(text);
        }
        if (field.length() + narrative.length() > LONGEST_FIELD) {
            throw statements.error(line, "a field is longer than any statement's.");
        }
    }

    /** A narrative that is wrapped within a time of day has a line such as ":15:00". */
    private static boolean isKnown(String name) {
        return name.matches("20|6[0-9][A-Z]?|86|90[CD]|NS");
    }

    private void endField() {
        String text = field.toString();
        String firstLine = text.lines().findFirst().orElse("").strip();
        field.setLength(0);
        if (tag.equals("86")) {
            narrative.append(entry == null ? "" : narrative.isEmpty() ? text : " " + text);
        } else if (!tag.equals("NS") && !tag.isEmpty()) {
            endEntry();
            apply(text, firstLine);
        }
        tag = "";
    }

    private void apply(String text, String firstLine) {
        switch (tag) {
            case "20" -> {
                endStatement();
                open = new OpenStatement(line);
            }
            case "25", "25P" -> unclosed().account = firstLine;
            case "34F" -> {
                interim = true;
                setCurrency(firstLine.substring(0, Math.min(3, firstLine.length())));
            }
            case "13", "13D" -> {
                interim = true;
                unclosed().covers(values.shortDay(line, firstLine));
            }
            case "60", "60F", "60M" -> {
                if (unclosed().opening != null) {
                    throw statements.error(line, "a statement has a second opening balance.");
                }
                unclosed().opening = balance(firstLine);
            }
            case "61" -> entry = movement(text);
            case "62", "62F", "62M" -> {
                unclosed().closing = balance(firstLine);
                continues = tag.equals("62M");
                closed = true;
            }
            case "90D", "90C" -> checkCount(firstLine);
            default -> {}
        }
    }

    private OpenStatement unclosed() {
        if (open == null || closed) {
            throw statements.error(line, "field :" + tag + ": stands outside a statement.");
        }
        return open;
    }

    private void setCurrency(String currency) {
        OpenStatement statement = unclosed();
        if (statement.currency != null && !statement.currency.equals(currency)) {
            throw statements.error(
                    line, "a statement in " + statement.currency + " goes on in " + Wording.printable(currency) + ".");
        }
        statement.currency = currency;
    }

    private BigDecimal balance(String text) {
        Matcher parts = BALANCE.matcher(text);
        if (!parts.matches()) {
            throw values.notA("a whole balance", line, text);
        }
        setCurrency(parts.group(3));
        unclosed().covers(values.shortDay(line, parts.group(2)));
        BigDecimal amount = values.amount(line, parts.group(4));
        return parts.group(1).equals("D") ? amount.negate() : amount;
    }

    private BankEntry movement(String written) {
        unclosed();
        // Some banks leave the booking day blank, and do not drop it.
        String text = written.startsWith("    ", 6) ? written.substring(0, 6) + written.substring(10) : written;
        if (!MOVEMENT.matcher(text).lookingAt()) {
            throw values.notA("an entry", line, text);
        }
        Field61 parts = new Field61(text.strip());
        String mark = String.valueOf(parts.getDebitCreditMark());
        BigDecimal amount = values.amount(line, parts.getAmount());
        // RC takes back a credit, so the money goes out.
        boolean out = mark.endsWith("D") != mark.startsWith("R");
        debitsAndCredits[out ? 0 : 1]++;
        BankEntry made = new BankEntry(line, out ? amount.negate() : amount);
        made.reversal = mark.startsWith("R");
        made.pending = mark.startsWith("E");
        made.valueDate = values.shortDay(line, parts.getValueDate());
        made.booked = bookingDay(requireNonNull(made.valueDate), parts.getEntryDate());
        made.code =
                Objects.toString(parts.getTransactionType(), "") + Objects.toString(parts.getIdentificationCode(), "");
        // What follows a run of spaces is a name, which some banks put after the reference.
        made.reference =
                Objects.toString(parts.getReferenceForTheAccountOwner(), "").split(" {2}", 2)[0];
        made.bankReference = parts.getReferenceOfTheAccountServicingInstitution();
        made.description = parts.getSupplementaryDetails();
        return made;
    }

    /** The booking day has no year, and may lie on the other side of New Year from the value date. */
    private @Nullable LocalDate bookingDay(LocalDate valueDate, @Nullable String monthAndDay) {
        if (monthAndDay == null || monthAndDay.length() != 4) {
            return valueDate;
        }
        int monthsAhead = Integer.parseInt(monthAndDay.substring(0, 2)) - valueDate.getMonthValue();
        return values.day(line, (valueDate.getYear() - monthsAhead / 7) + monthAndDay);
    }

    private void checkCount(String text) {
        Matcher parts = SUMMARY.matcher(text);
        if (!parts.matches()) {
            throw values.notA("a count and a sum", line, text);
        }
        int found = debitsAndCredits[tag.equals("90D") ? 0 : 1];
        if (Integer.parseInt(parts.group(1)) != found) {
            statements.notice(
                    line,
                    "the report counts " + parts.group(1) + (tag.equals("90D") ? " debits" : " credits")
                            + ", but lists " + found + ".");
        }
        closed |= interim;
    }

    private void endEntry() {
        if (entry != null) {
            Mt940Narrative.describe(entry, narrative.toString());
            statements.add(requireNonNull(open), entry);
        }
        entry = null;
        narrative.setLength(0);
    }

    private void endStatement() {
        endEntry();
        if (open != null) {
            // An MT942 has no closing balance. The next one, a summary or a closing hyphen shows that it is whole.
            if (!closed && !(interim && tag.equals("20"))) {
                throw statements.cutOff(
                        "the statement in line " + open.line + " has no " + (interim ? "end" : "closing balance"));
            }
            statements.end(open);
        }
        interim = false;
        closed = false;
        Arrays.fill(debitsAndCredits, 0);
    }
}
