package dev.tieout.table;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What one statement says about itself, apart from its rows. Each part is null where the file does not give it. Money
 * that the holder has is positive.
 *
 * @param account the account's IBAN or number
 * @param currency its ISO 4217 code
 * @param opening the balance before the first row
 * @param closing the balance after the last row
 * @param period the days that it covers
 */
public record Balances(
        @Nullable String account,
        @Nullable String currency,
        @Nullable BigDecimal opening,
        @Nullable BigDecimal closing,
        @Nullable StatementPeriod period) {}
