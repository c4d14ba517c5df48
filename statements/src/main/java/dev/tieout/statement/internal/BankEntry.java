package dev.tieout.statement.internal;

import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** One movement on an account, while a reader fills it in. Money in is positive. */
final class BankEntry {
    int line;
    BigDecimal amount;
    boolean pending;
    boolean reversal;

    @Nullable
    LocalDate booked;

    @Nullable
    LocalDate valueDate;

    @Nullable
    String currency;

    @Nullable
    String reference;

    @Nullable
    String counterparty;

    @Nullable
    String description;

    @Nullable
    String counterpartyAccount;

    @Nullable
    String endToEndId;

    @Nullable
    String bankReference;

    @Nullable
    String batch;

    @Nullable
    String code;

    BankEntry(int line, BigDecimal amount) {
        this.line = line;
        this.amount = amount;
    }
}
