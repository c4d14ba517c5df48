package dev.tieout.reconcile.internal.suggest;

import dev.tieout.match.Condition;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Pass;
import dev.tieout.match.Tolerance;
import dev.tieout.reconcile.internal.Currencies;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Numbers;
import dev.tieout.table.internal.column.WordColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which columns of one source hold its amount, its date, its currency, and its references and descriptions. */
record ColumnRoles(
        @Nullable WordColumn amount,
        @Nullable Column date,
        @Nullable Column currency,
        List<Column> texts) {

    /** Goes by the spec, where later conditions and tolerances hint at amounts, and then by the columns' types. */
    static ColumnRoles of(ColumnTable table, MatchSpec spec, Function<Condition, String> ownName) {
        List<Column> keys = new ArrayList<>();
        List<Column> measures = new ArrayList<>();
        for (Pass pass : spec.passes()) {
            for (Condition condition : pass.conditions()) {
                (condition.isExact() || condition.tolerance() instanceof Tolerance.Ignoring ? keys : measures)
                        .add(table.column(ownName.apply(condition)));
            }
            pass.amount().ifPresent(amount -> measures.add(0, table.column(ownName.apply(amount))));
        }
        List<Column> byEvidence = Stream.of(measures, keys, table.columns())
                .flatMap(List::stream)
                .filter(Column::hasValues)
                .toList();
        Column amount = Stream.of(
                        measures.stream().filter(column -> column.type().isNumeric()),
                        byEvidence.stream().filter(ColumnRoles::hasDecimals),
                        keys.stream().skip(1).filter(column -> column.type().isNumeric()))
                .flatMap(Function.identity())
                .findFirst()
                .orElse(null);
        Column currency = byEvidence.stream()
                .filter(ColumnRoles::holdsCurrencies)
                .findFirst()
                .orElse(null);
        return new ColumnRoles(
                amount == null ? null : Numbers.exact((WordColumn) amount),
                byEvidence.stream()
                        .filter(column -> column.type().isTemporal())
                        .findFirst()
                        .orElse(null),
                currency,
                table.columns().stream()
                        .filter(column -> !column.equals(amount)
                                && !column.equals(currency)
                                && (column.type() == ColumnType.TEXT
                                        || (column.type() == ColumnType.NUMBER && keys.contains(column))))
                        .toList());
    }

    private static boolean hasDecimals(Column column) {
        return column.type() == ColumnType.FLOAT
                || (column instanceof WordColumn words && words.type() == ColumnType.NUMBER && words.scale() > 0);
    }

    private static boolean holdsCurrencies(Column column) {
        return column.type() == ColumnType.TEXT
                && IntStream.range(0, column.size())
                        .allMatch(row -> column.isNull(row) || Currencies.isCode((String) column.present(row)));
    }
}
