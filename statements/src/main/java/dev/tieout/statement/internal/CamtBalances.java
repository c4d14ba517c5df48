package dev.tieout.statement.internal;

import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.text.Wording;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks a camt statement's opening and closing balance from the many kinds that it may list. */
record CamtBalances(StatementValues values, MarkupNode node) {
    void giveTo(OpenStatement statement) {
        // A page of a long statement, or a report during the day, has interim balances at either end.
        List<MarkupNode> interim = ofType("ITBD");
        List<MarkupNode> openings = Lists.plus(ofType("OPBD"), ofType("PRCD"));
        List<MarkupNode> closings = ofType("CLBD");
        if (openings.isEmpty() && interim.size() > (closings.isEmpty() ? 1 : 0)) {
            openings = interim;
        }
        closings = closings.isEmpty() ? interim : closings;
        LocalDate from = values.day(node.line, node.text("FrToDt", "FrDtTm"));
        LocalDate to = values.day(node.line, node.text("FrToDt", "ToDtTm"));
        if (!closings.isEmpty()) {
            MarkupNode closing = closings.get(closings.size() - 1);
            statement.closing = amount(closing, statement);
            to = to == null ? day(closing) : to;
        }
        if (!openings.isEmpty()) {
            statement.opening = amount(openings.get(0), statement);
            from = from == null ? firstDay(openings.get(0), to) : from;
        }
        statement.covers(from);
        statement.covers(to);
    }

    /** The previous closing balance is dated before the period. */
    private @Nullable LocalDate firstDay(MarkupNode opening, @Nullable LocalDate last) {
        LocalDate day = day(opening);
        return day != null && last != null && day.isBefore(last) && "PRCD".equals(type(opening))
                ? day.plusDays(1)
                : day;
    }

    private List<MarkupNode> ofType(String code) {
        return node.all("Bal").stream()
                .filter(balance -> code.equals(type(balance)))
                .toList();
    }

    private static @Nullable String type(MarkupNode balance) {
        return balance.at("Tp").find("Cd");
    }

    private @Nullable LocalDate day(MarkupNode balance) {
        return CamtEntries.day(values, balance.at("Dt"));
    }

    private @Nullable BigDecimal amount(MarkupNode balance, OpenStatement statement) {
        BigDecimal amount = CamtEntries.signed(values, balance.at("Amt"), balance);
        String currency = balance.at("Amt").currency;
        if (currency != null && !currency.equals(statement.currency)) {
            values.statements()
                    .notice(
                            balance.line,
                            "the balance " + amount.toPlainString() + " is in " + Wording.printable(currency)
                                    + " and the statement in " + statement.currency + ", so it was left out.");
            return null;
        }
        return amount;
    }
}
