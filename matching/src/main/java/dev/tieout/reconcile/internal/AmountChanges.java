package dev.tieout.reconcile.internal;

import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Numbers;
import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.text.Names;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** New amounts for a few rows of a table. */
final class AmountChanges {
    private final ColumnTable table;
    private final Map<String, Map<Integer, BigDecimal>> byColumn = new HashMap<>();

    AmountChanges(ColumnTable table) {
        this.table = table;
    }

    /** Returns an amount exactly, and zero for NULL. */
    static BigDecimal cell(ColumnTable table, int row, String column) {
        return Numbers.finite(table.column(column).take(new int[] {row}), column)
                .decimal(0);
    }

    void set(int row, String column, BigDecimal amount) {
        byColumn.computeIfAbsent(column, unused -> new LinkedHashMap<>()).put(row, amount);
    }

    void add(int row, String column, BigDecimal amount) {
        BigDecimal changed = byColumn.getOrDefault(column, Map.of()).get(row);
        set(row, column, amount.add(changed != null ? changed : cell(table, row, column)));
    }

    ColumnTable table() {
        List<Column> columns = new ArrayList<>(table.columns());
        byColumn.forEach((name, amounts) -> {
            int place = Names.find(table.columnNames(), name);
            Column old = columns.get(place);
            int[] rows = Rows.upTo(old.size());
            List<Object> values = new ArrayList<>();
            amounts.forEach((row, amount) -> {
                rows[row] = old.size() + values.size();
                values.add(old.type() == ColumnType.FLOAT ? asFloat(amount, name) : amount);
            });
            columns.set(
                    place,
                    Column.concat(List.of(old, Column.of(old.type(), values))).take(rows));
        });
        return table.withColumns(table.columnNames(), columns);
    }

    private static Object asFloat(BigDecimal amount, String column) {
        if (Values.shortestDecimal(amount.doubleValue()).compareTo(amount) != 0) {
            throw Decisions.refusal("The FLOAT column " + Names.quote(column) + " cannot hold " + amount.toPlainString()
                    + " exactly. Make it a NUMBER.");
        }
        return amount.doubleValue();
    }
}
