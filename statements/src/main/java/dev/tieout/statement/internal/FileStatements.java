package dev.tieout.statement.internal;

import dev.tieout.file.FileContent;
import dev.tieout.file.FileInput;
import dev.tieout.table.Balances;
import dev.tieout.table.StatementPeriod;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.text.Wording;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The statements of one file, as a reader of any format hands them over. Each is proved as it ends. */
final class FileStatements {
    private static final int MOST_NOTICES = 50;
    private static final int ROWS_PER_CHECKPOINT = 1 << 10;

    /** How many booked and pending rows the file has up to the end of a statement. */
    record End(int booked, int pending) {}

    private final FileInput file;
    private final EntryRows booked = new EntryRows();
    private final EntryRows pending = new EntryRows();
    private final List<Balances> balances = new ArrayList<>();
    private final List<End> ends = new ArrayList<>();
    private final Map<String, Balances> latestOfAccount = new HashMap<>();
    private final Map<List<Object>, Integer> linesOfStatements = new HashMap<>();
    private int notices;

    FileStatements(FileInput file) {
        this.file = file;
    }

    void add(OpenStatement statement, BankEntry entry) {
        statement.currency = statement.currency == null ? entry.currency : statement.currency;
        entry.currency = entry.currency == null ? statement.currency : entry.currency;
        if (!entry.pending) {
            statement.count(entry);
        }
        (entry.pending ? pending : booked).add(statement.account, entry);
        if ((booked.size() + pending.size()) % ROWS_PER_CHECKPOINT == 0) {
            file.checkpoint();
        }
    }

    void end(OpenStatement statement) {
        file.checkpoint();
        Balances own = statement.balances();
        if (!statement.otherCurrencies.isEmpty()) {
            notice(
                    statement.line,
                    "the statement is in " + own.currency() + " but has entries in "
                            + String.join(", ", statement.otherCurrencies) + ", so its balances cannot be proved.");
        } else if (own.opening() != null && own.closing() != null) {
            prove(statement, own.opening(), own.closing());
        }
        Integer twin = statement.entries == 0
                ? null
                : linesOfStatements.putIfAbsent(List.of(own, statement.entries, statement.total), statement.line);
        Balances before = latestOfAccount.put(own.account() + " " + own.currency(), own);
        if (twin != null) {
            notice(
                    statement.line,
                    "the statement has the same account, days, balances and total as the one in line " + twin
                            + ". If it is a copy, its entries count twice.");
        } else if (before != null
                && before.closing() != null
                && own.opening() != null
                && before.closing().compareTo(own.opening()) != 0) {
            notice(
                    statement.line,
                    "the statement opens with " + own.opening().toPlainString() + ", but the one before it closed with "
                            + before.closing().toPlainString()
                            + (overlap(before.period(), own.period())
                                    ? ". Their days overlap, so the entries that both have count twice."
                                    : ". One may be missing."));
        }
        balances.add(own);
        ends.add(new End(booked.size(), pending.size()));
    }

    /** A statement often opens on the day on which the one before closed, which is no overlap. */
    private static boolean overlap(@Nullable StatementPeriod one, @Nullable StatementPeriod other) {
        return one != null
                && other != null
                && one.first().isBefore(other.last())
                && other.first().isBefore(one.last());
    }

    private void prove(OpenStatement statement, BigDecimal opening, BigDecimal closing) {
        BigDecimal expected = opening.add(statement.total);
        if (expected.compareTo(closing) != 0) {
            notice(
                    statement.line,
                    "the opening balance " + opening.toPlainString() + " and entries of "
                            + statement.total.toPlainString() + " come to " + expected.toPlainString()
                            + ", but the closing balance is " + closing.toPlainString() + ": a gap of "
                            + closing.subtract(expected).toPlainString() + ".");
        }
    }

    boolean isEmpty() {
        return balances.isEmpty();
    }

    FileContent content() {
        if (isEmpty()) {
            throw file.error(Code.FILE_ERROR, "it holds no statement.");
        }
        if (notices > MOST_NOTICES) {
            file.notice(Wording.count(notices - MOST_NOTICES, "more notice") + " not shown.");
        }
        if (pending.size() > 0) {
            file.notice("left out what the bank has not booked: " + Wording.count(pending.size(), "row")
                    + ", the first in line " + pending.line(0) + ". AccountStatement.pending() has them.");
        }
        if (latestOfAccount.size() > 1) {
            file.notice("it holds statements of " + latestOfAccount.size()
                    + " accounts or currencies, which the columns Account and Currency tell apart.");
        }
        return new FileContent(booked.table(), booked::line, balances);
    }

    EntryRows pending() {
        return pending;
    }

    List<End> ends() {
        return ends;
    }

    void notice(int line, String what) {
        if (++notices <= MOST_NOTICES) {
            file.notice("in line " + line + ", " + what);
        }
    }

    TieoutException error(int line, String what) {
        return file.error(Code.FILE_ERROR, "in line " + line + ", " + what);
    }

    TieoutException cutOff(String missing) {
        return file.error(Code.FILE_ERROR, "it is cut off: " + missing + ". Fetch the file again.");
    }
}
