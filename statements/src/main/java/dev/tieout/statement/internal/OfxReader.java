package dev.tieout.statement.internal;

import dev.tieout.file.FileInput;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.text.Wording;
import java.io.IOException;
import java.io.Reader;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Reads the bank and card statements of an OFX or QFX file. */
final class OfxReader {
    private final FileStatements statements;
    private final StatementValues values;
    private @Nullable OpenStatement open;
    private @Nullable TieoutException whyNone;
    private boolean doubtsSigns;

    OfxReader(FileStatements statements) {
        this.statements = statements;
        this.values = new StatementValues(statements);
    }

    void read(FileInput file) throws IOException {
        try (Reader text = file.openText()) {
            new OfxMarkup(statements, text, this::usesUp).read();
        }
        if (statements.isEmpty() && whyNone != null) {
            throw whyNone;
        }
    }

    private boolean usesUp(MarkupNode node) {
        MarkupNode parent = node.parent();
        switch (node.name) {
            case "STMTTRN", "STMTTRNP" -> {
                if (isStatement(parent)) {
                    add(statement(parent), node);
                } else if (!parent.name.equals("INVSTMTRS")) {
                    throw statements.error(node.line, "an entry stands outside a statement.");
                }
            }
            case "STMTRS", "CCSTMTRS" -> end(node);
            case "INVSTMTRS" ->
                unread(node, "it holds a brokerage statement, and only those of bank and card accounts are read.");
            case "STATUS" -> {
                if ("ERROR".equalsIgnoreCase(node.text("SEVERITY"))) {
                    unread(
                            node,
                            "the bank sent an error in place of a statement: \""
                                    + Wording.printable(
                                            String.valueOf(EntryTexts.joined(node.text("CODE"), node.text("MESSAGE"))))
                                    + "\".");
                }
            }
            case "TRNAMT" -> {
                if (isStatement(parent)) {
                    throw statements.error(node.line, "an amount stands outside an entry.");
                }
                return parent.name.equals("INVSTMTRS");
            }
            default -> {
                return parent.name.equals("OFX") || parent.name.equals("INVSTMTRS");
            }
        }
        return true;
    }

    private static boolean isStatement(MarkupNode node) {
        return node.name.equals("STMTRS") || node.name.equals("CCSTMTRS");
    }

    private void unread(MarkupNode node, String why) {
        statements.notice(node.line, why);
        whyNone = statements.error(node.line, why);
    }

    private OpenStatement statement(MarkupNode node) {
        if (open == null) {
            open = new OpenStatement(node.line);
            open.account = node.find("ACCTID");
            open.currency = node.text("CURDEF");
        }
        return open;
    }

    private void add(OpenStatement statement, MarkupNode node) {
        String corrected = node.text("CORRECTFITID");
        boolean deletes = corrected != null && "DELETE".equals(node.text("CORRECTACTION"));
        if (corrected != null) {
            statements.notice(
                    node.line,
                    "an entry " + (deletes ? "is no payment, but deletes" : "replaces")
                            + " the earlier one with the BankReference \"" + Wording.printable(corrected)
                            + "\". Take that one out.");
        }
        if (deletes) {
            return;
        }
        BankEntry entry = new BankEntry(node.line, values.amount(node.line, node.text("TRNAMT")));
        entry.code = node.text("TRNTYPE");
        entry.pending = node.name.equals("STMTTRNP") || "HOLD".equals(entry.code);
        entry.booked = values.day(node.line, node.text(node.name.equals("STMTTRNP") ? "DTTRAN" : "DTPOSTED"));
        entry.valueDate = values.day(node.line, node.text("DTAVAIL"));
        // Under ORIGCURRENCY the amount has been converted already. Under CURRENCY it has not.
        entry.currency = node.text("CURRENCY", "CURSYM");
        entry.reference = EntryTexts.reference(node.text("CHECKNUM"), node.text("REFNUM"));
        entry.counterparty = node.text("EXTDNAME") != null ? node.text("EXTDNAME") : node.find("NAME");
        entry.counterpartyAccount = node.find("ACCTID");
        entry.description = node.text("MEMO");
        entry.bankReference = node.text("FITID");
        if (!doubtsSigns && "DEBIT".equalsIgnoreCase(entry.code) && entry.amount.signum() > 0) {
            doubtsSigns = true;
            statements.notice(
                    node.line, "a DEBIT has a positive amount. Signs were kept as written, so it counts as money in.");
        }
        statements.add(statement, entry);
    }

    private void end(MarkupNode node) {
        OpenStatement statement = statement(node);
        LocalDate last = values.day(node.line, node.text("DTEND"));
        LocalDate asOf = values.day(node.line, node.text("LEDGERBAL", "DTASOF"));
        statement.covers(values.day(node.line, node.text("DTSTART")));
        statement.covers(last == null ? asOf : last);
        MarkupNode balance = node.at("LEDGERBAL", "BALAMT");
        if (balance.exists()) {
            statement.closing = values.amount(balance.line, balance.text);
            // DTEND may be the first day that is not covered.
            if (last != null && asOf != null && asOf.isAfter(last.plusDays(1))) {
                statements.notice(
                        balance.line,
                        "the closing balance is as of " + asOf + ", but the entries end on " + last + ".");
            }
        }
        statements.end(statement);
        open = null;
    }
}
