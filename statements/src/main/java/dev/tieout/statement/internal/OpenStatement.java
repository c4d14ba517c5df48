package dev.tieout.statement.internal;

import dev.tieout.table.Balances;
import dev.tieout.table.StatementPeriod;
import dev.tieout.table.internal.text.Wording;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A statement that is being read: what it says of itself, and what its booked entries come to. */
final class OpenStatement {
    final int line;
    final Set<String> otherCurrencies = new TreeSet<>();

    @Nullable
    String account;

    @Nullable
    String currency;

    @Nullable
    BigDecimal opening;

    @Nullable
    BigDecimal closing;

    BigDecimal total = BigDecimal.ZERO;
    int entries;
    private @Nullable StatementPeriod period;

    OpenStatement(int line) {
        this.line = line;
    }

    /** Widens the period to a day. */
    void covers(@Nullable LocalDate day) {
        if (day != null && (period == null || day.isAfter(period.last()))) {
            period = new StatementPeriod(period == null ? day : period.first(), day);
        } else if (day != null && period != null && day.isBefore(period.first())) {
            period = new StatementPeriod(day, period.last());
        }
    }

    void count(BankEntry entry) {
        entries++;
        covers(entry.booked);
        if (entry.currency == null || entry.currency.equals(currency)) {
            total = total.add(entry.amount);
        } else {
            otherCurrencies.add(Wording.printable(entry.currency));
        }
    }

    Balances balances() {
        return new Balances(account, currency, opening, closing, period);
    }
}
