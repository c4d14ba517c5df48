package dev.tieout.match;

import java.util.Optional;
import java.util.StringJoiner;

/**
 * Which columns hold the money and the date. The verdict, the totals, suggestions and ages all go by them.
 *
 * @param amount what is added up
 * @param currency what amounts are kept apart by
 * @param date the row's own day
 */
public record ColumnRoles(Optional<ColumnPair> amount, Optional<ColumnPair> currency, Optional<ColumnPair> date) {
    /** No column has a role. */
    public static final ColumnRoles NONE = new ColumnRoles(Optional.empty(), Optional.empty(), Optional.empty());

    /** Returns these roles, and the others' where these have none. */
    public ColumnRoles or(ColumnRoles others) {
        return new ColumnRoles(amount.or(others::amount), currency.or(others::currency), date.or(others::date));
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ");
        amount.ifPresent(columns -> text.add("amount in " + columns));
        currency.ifPresent(columns -> text.add("currency in " + columns));
        date.ifPresent(columns -> text.add("date in " + columns));
        return text.setEmptyValue("no amount, currency or date").toString();
    }
}
