package dev.tieout.reconcile.internal.suggest;

import dev.tieout.match.ColumnPair;
import dev.tieout.match.ColumnRoles;
import dev.tieout.match.MatchSpec;
import dev.tieout.reconcile.internal.RoleInference;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Numbers;
import dev.tieout.table.internal.column.WordColumn;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One source's amount, date and currency, and the columns of its references and descriptions. */
record SideColumns(
        @Nullable WordColumn amount,
        @Nullable Column date,
        @Nullable Column currency,
        List<Column> texts) {
    /** Goes by the roles. A suggestion proves nothing, so where no column has a role, a likely one is used. */
    static SideColumns of(ColumnTable table, int side, MatchSpec spec, RoleInference inference) {
        ColumnRoles roles = inference.roles();
        Function<ColumnPair, String> own = columns -> RoleInference.nameIn(side, columns);
        Column amount = roles.amount()
                .map(own)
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
        List<Column> keys = spec.passes().stream()
                .flatMap(pass -> pass.conditions().stream())
                .map(condition -> table.column(own.apply(inference.resolved(condition))))
                .toList();
        return new SideColumns(
                amount == null ? null : Numbers.amounts(amount, "amount"),
                date,
                currency,
                table.columns().stream()
                        .filter(column -> !column.equals(amount)
                                && !column.equals(currency)
                                && (column.type() == ColumnType.TEXT
                                        || (column.type() == ColumnType.NUMBER && keys.contains(column))))
                        .toList());
    }
}
