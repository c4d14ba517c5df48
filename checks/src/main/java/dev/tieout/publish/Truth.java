package dev.tieout.publish;

import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.Column;
import dev.tieout.table.internal.ColumnTable;
import dev.tieout.table.internal.IntList;
import dev.tieout.table.internal.Numbers;
import dev.tieout.table.internal.RowOrder;
import dev.tieout.table.internal.Rows;
import dev.tieout.table.internal.WordColumn;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the gate's own statement gave.
 *
 * @param groups Group, Value and Items for every group, those with no items too; one row if the question is ungrouped
 * @param total the ungrouped Value, as a column of one row
 */
record Truth(ColumnTable groups, Column total, List<Step.Finding> integrity) {
    static final List<String> COLUMNS = List.of("Group", "Value", "Items");

    static Truth of(ColumnTable result, GateQuery query, Measure measure, Question question) {
        ColumnTable figures = new ColumnTable(COLUMNS, result.columns().subList(1, 4));
        Column value = figures.column(1);
        if (value.hasValues() && !value.type().isNumeric()) {
            throw new TieoutException(
                    Code.TYPE_MISMATCH, "its " + measure.aggregation() + " is " + value.type() + ", not a number.");
        }
        WordColumn parts = Numbers.amounts(result.column(0), "Part");
        WordColumn items = Numbers.amounts(figures.column(2), "Items");
        int[] onlyRow = Rows.filled(query.flaws().size() + 1, -1);
        IntList groupRows = new IntList();
        for (int row = 0; row < result.rowCount(); row++) {
            int part = parts.decimal(row).intValue();
            if (part == GateQuery.GROUPS) {
                groupRows.add(row);
            } else {
                onlyRow[part - GateQuery.TOTAL] = row;
            }
        }
        if (Arrays.stream(onlyRow).anyMatch(row -> row < 0)) {
            throw new TieoutException(Code.QUERY_FAILED, "the source returned only part of the result.");
        }
        List<Step.Finding> integrity = new ArrayList<>();
        for (String flaw : query.flaws()) {
            BigDecimal cases = items.decimal(onlyRow[integrity.size() + 1]);
            integrity.add(new Step.Finding(flaw, "0", cases.toPlainString(), cases.signum() == 0));
        }
        ColumnTable total = figures.take(new int[] {onlyRow[0]});
        ColumnTable groups = question.isGrouped() ? figures.take(groupRows.toArray()) : total;
        if (question.monthly()) {
            groups = withEmptyMonths(groups, question.period());
        }
        Column keys = question.isGrouped() ? groups.column(0) : Column.ofNulls(ColumnType.TEXT, 1);
        Column counts = zeroForNull(groups.column(2));
        ColumnTable sorted = new ColumnTable(COLUMNS, List.of(keys, groups.column(1), counts))
                .take(RowOrder.ascending(List.of(keys)).sorted(keys.size()));
        return new Truth(sorted, total.column(1), integrity);
    }

    private static ColumnTable withEmptyMonths(ColumnTable found, DateRange period) {
        Map<@Nullable Object, Integer> rowOfMonth = new HashMap<>();
        for (int row = 0; row < found.rowCount(); row++) {
            rowOfMonth.put(found.column(0).value(row), row);
        }
        List<LocalDate> months = period.months();
        ColumnTable taken = found.take(months.stream()
                .mapToInt(month -> rowOfMonth.getOrDefault(month, -1))
                .toArray());
        months.forEach(rowOfMonth::remove);
        if (!rowOfMonth.isEmpty()) {
            throw new TieoutException(
                    Code.QUERY_FAILED, "the source returned " + rowOfMonth.keySet() + " for months of " + period + ".");
        }
        return new ColumnTable(COLUMNS, List.of(Column.of(ColumnType.DATE, months), taken.column(1), taken.column(2)));
    }

    private static Column zeroForNull(Column counts) {
        WordColumn numbers = Numbers.amounts(counts, "Items");
        return new WordColumn(ColumnType.NUMBER, numbers.scale(), numbers.words(), numbers.size(), new BitSet());
    }
}
