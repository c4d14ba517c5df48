package dev.tieout.publish;

import dev.tieout.source.Source;
import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Numbers;
import dev.tieout.table.internal.column.RowOrder;
import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.rows.IntList;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What the gate's own statement gave.
 *
 * @param groups Group, Value and Items for every group, those with no items too; one row if the question is ungrouped
 * @param total the ungrouped Value, as a column of one row
 */
record Recomputation(ColumnTable groups, Column total, List<Step.Finding> integrity) {
    static final List<String> COLUMNS = List.of("Group", "Value", "Items");

    static Recomputation of(ColumnTable result, GateQuery query, Measure measure, Question question, Source source) {
        ColumnTable figures = new ColumnTable(COLUMNS, result.columns().subList(1, 4));
        Column value = figures.column(1);
        if (value.hasValues() && !value.type().isNumeric()) {
            throw new TieoutException(
                    Code.TYPE_MISMATCH, "its " + measure.aggregation() + " is " + value.type() + ", not a number.");
        }
        WordColumn parts = Numbers.amounts(result.column(0), "Part");
        WordColumn items = Numbers.amounts(figures.column(2), "Items");
        Map<Integer, IntList> rowsOfPart = new HashMap<>();
        for (int row = 0; row < result.rowCount(); row++) {
            rowsOfPart
                    .computeIfAbsent(parts.decimal(row).intValue(), part -> new IntList())
                    .add(row);
        }
        IntFunction<int[]> rowsOf =
                part -> rowsOfPart.getOrDefault(part, new IntList()).toArray();
        IntFunction<BigDecimal> countOf = part -> items.decimal(only(rowsOf.apply(part)));
        if (countOf.apply(GateQuery.IN_ZONE).signum() == 0) {
            throw new TieoutException(
                    Code.UNSUPPORTED,
                    source.name() + " ran the statement in another zone than its zone(), " + source.zone() + ".");
        }
        List<Step.Finding> integrity = new ArrayList<>();
        for (String flaw : query.flaws()) {
            BigDecimal cases = countOf.apply(integrity.size());
            integrity.add(new Step.Finding(flaw, "0", cases.toPlainString(), cases.signum() == 0));
        }
        measure.statusRule()
                .ifPresent(rule -> integrity.addAll(misspellings(rule, result.take(rowsOf.apply(GateQuery.STATUSES)))));
        if (countOf.apply(GateQuery.ADMITS_NONE).signum() > 0) {
            integrity.add(new Step.Finding(
                    "Rows of " + measure.base().table() + " that the status rule and filters admit, in any period",
                    "some",
                    "none",
                    false));
        }
        ColumnTable total = figures.take(new int[] {only(rowsOf.apply(GateQuery.TOTAL))});
        ColumnTable groups = question.isGrouped() ? figures.take(rowsOf.apply(GateQuery.GROUPS)) : total;
        if (question.monthly()) {
            groups = withEmptyMonths(groups, question.period());
        }
        Column keys = question.isGrouped() ? groups.column(0) : Column.ofNulls(ColumnType.TEXT, 1);
        Column counts = zeroForNull(groups.column(2));
        ColumnTable sorted = new ColumnTable(COLUMNS, List.of(keys, groups.column(1), counts))
                .take(RowOrder.ascending(List.of(keys)).sorted(keys.size()));
        return new Recomputation(sorted, total.column(1), integrity);
    }

    private static int only(int[] rows) {
        if (rows.length != 1) {
            throw new TieoutException(Code.QUERY_FAILED, "the source returned only part of the result.");
        }
        return rows[0];
    }

    private static List<Step.Finding> misspellings(StatusRule rule, ColumnTable statuses) {
        WordColumn isNamed = Numbers.amounts(statuses.column(3), "Items");
        SortedSet<String> named = new TreeSet<>();
        SortedSet<String> others = new TreeSet<>();
        for (int row = 0; row < statuses.rowCount(); row++) {
            (isNamed.decimal(row).signum() > 0 ? named : others)
                    .add(Values.text(statuses.column(4).present(row)));
        }
        return new StatusSpellings(rule).findings(named, others);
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
