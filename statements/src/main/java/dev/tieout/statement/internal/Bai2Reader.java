package dev.tieout.statement.internal;

import dev.tieout.file.FileInput;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads BAI2. Each account of each group is a statement. */
final class Bai2Reader {
    private static final Pattern RECORD_IN_LINE = Pattern.compile("(?<=/)\\s*(?=(?:0[123]|16|49|88|98|99),)");
    private static final int LONGEST_RECORD = 1 << 20;

    private final FileStatements statements;
    private final StatementValues values;
    private final List<String> parts = new ArrayList<>();
    private int line;
    private int length;
    private boolean sharesLines;
    private boolean ended;
    private boolean skipsGroup;
    private @Nullable LocalDate groupDay;
    private String groupCurrency = "";
    private @Nullable OpenStatement open;
    private BigDecimal control = BigDecimal.ZERO;

    Bai2Reader(FileStatements statements) {
        this.statements = statements;
        this.values = new StatementValues(statements);
    }

    void read(FileInput file) throws IOException {
        StatementLines.read(file, (number, text) -> {
            // Only a file whose header shares its line is split within lines, since a text may hold "/16,".
            sharesLines |= line == 0 && RECORD_IN_LINE.matcher(text).find();
            for (String part : sharesLines ? RECORD_IN_LINE.split(text, -1) : new String[] {text}) {
                take(number, part.trim());
            }
        });
        endRecord();
        if (!ended) {
            throw statements.cutOff("it has no file trailer, record 99");
        }
    }

    private void take(int number, String text) {
        if (text.isEmpty()) {
            return;
        }
        if (!text.startsWith("88,")) {
            endRecord();
            line = number;
        }
        length += text.length();
        if (length > LONGEST_RECORD) {
            throw statements.error(line, "a record is longer than any statement's.");
        }
        String body = text.endsWith("/") ? text.substring(0, text.length() - 1) : text;
        parts.add(text.startsWith("88,") ? body.substring(3) : body);
    }

    private void endRecord() {
        if (parts.isEmpty()) {
            return;
        }
        Bai2Fields fields = new Bai2Fields(values, line, parts);
        String type = fields.next();
        ended = false;
        switch (type) {
            case "01", "98" -> requireNoAccount();
            case "02" -> group(fields);
            case "03" -> account(fields);
            case "16" -> detail(fields);
            case "49" -> trailer(fields);
            case "99" -> {
                requireNoAccount();
                fields.skip(2);
                ended = !fields.next().isEmpty();
            }
            default -> throw values.notA("a BAI2 record", line, parts.get(0));
        }
        parts.clear();
        length = 0;
    }

    private void group(Bai2Fields fields) {
        requireNoAccount();
        fields.skip(2);
        String status = fields.next();
        groupDay = values.shortDay(line, fields.next());
        fields.skip(1);
        String currency = fields.next();
        groupCurrency = currency.isEmpty() ? "USD" : currency;
        skipsGroup = status.equals("2") || status.equals("4");
        if (skipsGroup) {
            statements.notice(
                    line,
                    "a group is marked as " + (status.equals("2") ? "deleted" : "a test") + ", and was left out.");
        } else if (status.equals("3")) {
            statements.notice(line, "a group is marked as a correction, so it replaces one that was sent before.");
        }
    }

    private void account(Bai2Fields fields) {
        requireNoAccount();
        OpenStatement statement = new OpenStatement(line);
        open = statement;
        control = BigDecimal.ZERO;
        statement.account = fields.next();
        String currency = fields.next();
        statement.currency = currency.isEmpty() ? groupCurrency : currency;
        statement.covers(groupDay);
        while (fields.hasNext()) {
            String code = fields.next();
            BigDecimal amount = money(fields.next());
            fields.skip(1);
            fields.valueDate();
            statement.opening = code.equals("010") ? amount : statement.opening;
            statement.closing = code.equals("015") ? amount : statement.closing;
        }
    }

    private void detail(Bai2Fields fields) {
        String code = fields.next();
        BigDecimal amount = money(fields.next());
        if (code.equals("890")) {
            statements.notice(line, "a message that moves no money was left out.");
            return;
        }
        if (amount == null || amount.signum() < 0) {
            throw values.notA("an amount without a sign", line, amount == null ? null : amount.toPlainString());
        }
        BankEntry entry = new BankEntry(line, isCredit(code) ? amount : amount.negate());
        entry.code = code;
        entry.reversal = code.equals("252") || code.equals("552");
        entry.booked = groupDay;
        entry.valueDate = fields.valueDate();
        entry.bankReference = fields.next();
        entry.reference = fields.next();
        entry.description = fields.text();
        if (!skipsGroup) {
            statements.add(current(), entry);
        }
    }

    private boolean isCredit(String code) {
        int number = code.matches("\\d{3}") ? Integer.parseInt(code) : 0;
        boolean credit = (number >= 100 && number < 400) || (number >= 920 && number < 960);
        if (!credit && !(number >= 400 && number < 700) && number < 960) {
            throw values.notA("the type code of a credit or a debit", line, code);
        }
        return credit;
    }

    /** Amounts are whole numbers of the currency's smallest unit. */
    private @Nullable BigDecimal money(String digits) {
        String currency = String.valueOf(current().currency);
        if (digits.isEmpty()) {
            return null;
        }
        if (digits.contains(".")) {
            throw values.notA("an amount without a point", line, digits);
        }
        BigDecimal units = values.amount(line, digits);
        control = control.add(units);
        try {
            return units.movePointLeft(
                    Math.max(0, Currency.getInstance(currency).getDefaultFractionDigits()));
        } catch (IllegalArgumentException e) {
            throw values.notA("a currency", line, currency);
        }
    }

    private void trailer(Bai2Fields fields) {
        OpenStatement statement = current();
        BigDecimal stated = values.amount(line, fields.next());
        if (stated.compareTo(control) != 0) {
            statements.notice(
                    line,
                    "the account's control total is " + stated.toPlainString() + ", but its amounts come to "
                            + control.toPlainString() + ".");
        }
        if (!skipsGroup) {
            statements.end(statement);
        }
        open = null;
    }

    private OpenStatement current() {
        if (open == null) {
            throw statements.error(line, "a record stands outside an account.");
        }
        return open;
    }

    private void requireNoAccount() {
        if (open != null) {
            throw statements.cutOff("the account in line " + open.line + " has no trailer, record 49");
        }
    }
}
