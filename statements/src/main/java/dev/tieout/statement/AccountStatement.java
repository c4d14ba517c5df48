package dev.tieout.statement;

import dev.tieout.table.StatementPeriod;
import dev.tieout.table.Table;
import dev.tieout.table.internal.text.Wording;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One statement of one account. Money that the holder has or receives is positive. Immutable. */
public final class AccountStatement {
    private final Table rows;
    private final Table pending;

    AccountStatement(Table rows, Table pending) {
        this.rows = rows;
        this.pending = pending;
    }

    /**
     * Returns the booked entries. Every format gives the columns Account, Booked, ValueDate, Amount, Currency,
     * Reference, Counterparty, Description, CounterpartyAccount, EndToEndId, BankReference, Batch, Code and Reversal.
     * The table carries this statement's balances and period, and the file's notices and digest.
     */
    public Table rows() {
        return rows;
    }

    /** Returns the entries that the bank has not booked, in the same columns. They are in no balance. */
    public Table pending() {
        return pending;
    }

    /** Returns the IBAN or account number, as the bank wrote it. */
    public Optional<String> account() {
        return Optional.ofNullable(rows.balances().get(0).account());
    }

    /** Returns the ISO 4217 code of its balances. */
    public Optional<String> currency() {
        return Optional.ofNullable(rows.balances().get(0).currency());
    }

    /** Returns the days that it covers, which include the booking days of all its entries. */
    public Optional<StatementPeriod> period() {
        return rows.period();
    }

    /** Returns the booked balance before the first entry. OFX, MT942 and camt.054 have none. */
    public Optional<BigDecimal> openingBalance() {
        return rows.openingBalance();
    }

    /** Returns the booked balance after the last entry. MT942 and camt.054 have none. */
    public Optional<BigDecimal> closingBalance() {
        return rows.closingBalance();
    }

    /** Returns one line, such as {@code NO93…, EUR, 2026-01-01 to 2026-01-31, opening 10.00, 2 rows, closing 7.00}. */
    @Override
    public String toString() {
        return Stream.of(
                        account(),
                        currency(),
                        period().map(StatementPeriod::toString),
                        openingBalance().map(amount -> "opening " + amount.toPlainString()),
                        Optional.of(Wording.count(rows.rowCount(), "row")),
                        closingBalance().map(amount -> "closing " + amount.toPlainString()))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(", "));
    }
}
