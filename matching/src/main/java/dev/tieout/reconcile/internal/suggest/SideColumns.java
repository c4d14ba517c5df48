package dev.tieout.reconcile.internal.suggest;

import static java.util.Objects.requireNonNull;

import dev.tieout.match.ColumnPair;
import dev.tieout.match.ColumnRoles;
import dev.tieout.match.MatchSpec;
import dev.tieout.reconcile.internal.RoleInference;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Numbers;
import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.column.WordColumn;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One source's amount, date and currency, and the columns of its references and descriptions.
 *
 * @param keys the texts that the spec compares, which count for more than the others
 */
record SideColumns(
        @Nullable WordColumn amount,
        @Nullable Column date,
        @Nullable Column currency,
        List<Column> keys,
        List<Column> otherTexts) {
    /** Goes by the roles. A suggestion proves nothing, so where no column has a role, a likely one is used. */
    static SideColumns of(ColumnTable table, int side, MatchSpec spec, RoleInference inference) {
        ColumnRoles roles = inference.roles();
        Function<ColumnPair, String> own = columns -> RoleInference.nameIn(side, columns);
        Column amount = roles.amount()
                .map(own)
                .filter(name -> !inference.holdsYears(side, name))
                .or(() -> inference.likelyAmount(side))
                .map(table::column)
                .orElse(null);
        Column currency = roles.currency()
                .map(own)
                .or(() -> inference.currencyColumns(side).stream().findFirst())
                .map(table::column)
                .orElse(null);
        Column date = roles.date()
                .map(own)
                .map(table::column)
                .or(() -> table.columns().stream()
                        .filter(column -> column.type().isTemporal() && column.hasValues())
                        .findFirst())
                .orElse(null);
        Set<Column> compared = spec.passes().stream()
                .flatMap(pass -> pass.columnsOf(side + 1).stream())
                .map(table::column)
                .collect(Collectors.toSet());
        Map<Boolean, List<Column>> texts = table.columnNames().stream()
                .filter(name -> table.columnType(name) == ColumnType.TEXT
                        || inference.holdsYears(side, name)
                        || (table.columnType(name) == ColumnType.NUMBER && compared.contains(table.column(name))))
                .map(table::column)
                .filter(column -> !column.equals(amount) && !column.equals(currency))
                .collect(Collectors.partitioningBy(compared::contains));
        WordColumn written = amount == null ? null : Numbers.amounts(amount, "amount");
        boolean isNegated = roles.amount()
                .filter(columns -> inference.negatedSide(columns) == side)
                .isPresent();
        return new SideColumns(
                written != null && isNegated ? Numbers.negated(written) : written,
                date,
                currency,
                requireNonNull(texts.get(true)),
                requireNonNull(texts.get(false)));
    }

    @Nullable
    BigDecimal amountOf(int row) {
        return amount == null ? null : (BigDecimal) amount.value(row);
    }

    /** Returns the epoch day, or NaN. */
    double dayOf(int row) {
        Object value = date == null ? null : date.value(row);
        return value == null
                ? Double.NaN
                : (double) Values.day(value, ZoneOffset.UTC).toEpochDay();
    }

    @Nullable
    String currencyOf(int row) {
        String text = currency == null ? null : currency.text(row);
        return text == null ? null : text.strip().toUpperCase(Locale.ROOT);
    }
}
