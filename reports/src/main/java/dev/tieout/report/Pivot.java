package dev.tieout.report;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.Column;
import dev.tieout.table.internal.ColumnTable;
import dev.tieout.table.internal.Grouping;
import dev.tieout.table.internal.Heap;
import dev.tieout.table.internal.Lists;
import dev.tieout.table.internal.Names;
import dev.tieout.table.internal.Quantity;
import dev.tieout.table.internal.RowOrder;
import dev.tieout.table.internal.Rows;
import dev.tieout.table.internal.Work;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out figures for groups of rows. Plain grouping is a pivot with no column fields. */
record Pivot(List<String> rowFields, List<String> columnFields, List<Figure> figures) {
    private static final int MOST_COLUMNS = 1_000;
    private static final int MOST_CELLS = 20_000_000;
    private static final int BYTES_PER_CELL = 32;

    /** The groups' rows, and one row with the same figures over all of them. */
    record Result(ColumnTable groups, ColumnTable totals) {}

    /** Each row's group, and a table with each group's key. */
    private record Axis(int[] groupOfRow, int size, ColumnTable keys) {
        static Axis of(ColumnTable table, List<String> fields, Work work) {
            ColumnTable keys = table.select(fields.toArray(String[]::new));
            if (fields.isEmpty()) {
                return new Axis(new int[table.rowCount()], 1, keys);
            }
            int[] groupOfRow = Grouping.leaders(keys.columns(), table.rowCount(), work);
            int[] firstRows = Grouping.number(groupOfRow);
            return new Axis(groupOfRow, firstRows.length, keys.take(firstRows, work));
        }

        int[] ascending() {
            return RowOrder.ascending(keys.columns()).sorted(size);
        }

        String label(int group) {
            return keys.columns().stream()
                    .map(key -> requireNonNullElse(key.text(group), "(NULL)"))
                    .collect(Collectors.joining(" / "));
        }
    }

    List<String> columns() {
        return Stream.of(
                        rowFields.stream(),
                        columnFields.stream(),
                        figures.stream().flatMap(figure -> figure.column().stream()))
                .flatMap(Function.identity())
                .toList();
    }

    Result apply(ColumnTable table, Work work) {
        Axis across = Axis.of(table, columnFields, work);
        long width = (long) across.size * figures.size();
        if (width > MOST_COLUMNS) {
            throw tooLarge(Quantity.of(width, "column"), MOST_COLUMNS);
        }
        Axis down = Axis.of(table, rowFields, work);
        if (!columnFields.isEmpty() && width * down.size > MOST_CELLS) {
            throw tooLarge(Quantity.of(width * down.size, "cell"), MOST_CELLS);
        }
        Heap.require(BYTES_PER_CELL * width * down.size);
        List<Tally> tallies =
                figures.stream().map(figure -> Tally.of(figure, table)).toList();
        int[] order = down.ascending();
        ColumnTable keys = down.keys.take(order, work);
        List<String> headings = headings(across, new HashSet<>(keys.columnNames()));
        return new Result(
                new ColumnTable(
                        Lists.plus(keys.columnNames(), headings),
                        Lists.plus(keys.columns(), cells(tallies, down, order, across, work))),
                new ColumnTable(headings, cells(tallies, Axis.of(table, List.of(), work), new int[1], across, work)));
    }

    private List<String> headings(Axis across, Set<String> taken) {
        if (columnFields.isEmpty()) {
            return figures.stream()
                    .map(figure -> Names.unused(figure.name(), taken))
                    .toList();
        }
        // Named first, so that a value spelled Total cannot pass for it.
        List<String> totals = headingsUnder("Total", taken);
        List<String> headings = new ArrayList<>();
        for (int group : across.ascending()) {
            headings.addAll(headingsUnder(across.label(group), taken));
        }
        return Lists.plus(headings, totals);
    }

    private List<String> headingsUnder(String label, Set<String> taken) {
        return figures.stream()
                .map(figure -> Names.unused(figures.size() == 1 ? label : label + ": " + figure.name(), taken))
                .toList();
    }

    private List<Column> cells(List<Tally> tallies, Axis down, int[] order, Axis across, Work work) {
        List<Column> columns = new ArrayList<>();
        if (!columnFields.isEmpty()) {
            int[] cellOfRow = Heap.ints(down.groupOfRow.length);
            Arrays.setAll(cellOfRow, row -> across.groupOfRow[row] * down.size + down.groupOfRow[row]);
            List<Column> all = tallies.stream()
                    .map(tally -> tally.byGroup(cellOfRow, across.size * down.size))
                    .toList();
            for (int group : across.ascending()) {
                work.checkpoint();
                int[] cells = Rows.shifted(order, 0, group * down.size);
                all.forEach(figure -> columns.add(figure.take(cells)));
            }
        }
        tallies.forEach(
                tally -> columns.add(tally.byGroup(down.groupOfRow, down.size).take(order)));
        return columns;
    }

    private TieoutException tooLarge(String size, int limit) {
        return new TieoutException(
                Code.LIMIT_EXCEEDED,
                "The report (" + this + ") would have " + size + ", and the limit is " + Quantity.of(limit)
                        + ". Filter first, or pivot on a field with fewer values.");
    }

    @Override
    public String toString() {
        return figures.stream().map(Figure::name).collect(Collectors.joining(", "))
                + fields(" by ", rowFields)
                + fields(" across ", columnFields);
    }

    private static String fields(String word, List<String> fields) {
        return fields.isEmpty() ? "" : fields.stream().map(Names::quote).collect(Collectors.joining(", ", word, ""));
    }
}
