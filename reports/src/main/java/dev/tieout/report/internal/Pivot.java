package dev.tieout.report.internal;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.report.Figure;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Grouping;
import dev.tieout.table.internal.column.RowOrder;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.text.Names;
import dev.tieout.table.internal.text.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out figures for groups of rows. Plain grouping is a pivot with no column fields. */
public record Pivot(List<String> rowFields, List<String> columnFields, List<Figure> figures) {
    private static final int MOST_COLUMNS = 1_000;
    private static final int MOST_CELLS = 20_000_000;
    private static final int BYTES_PER_CELL = 32;

    /** The groups' rows, and one row with the same figures over all of them. */
    record Result(ColumnTable groups, ColumnTable totals) {}

    /** Each row's group, and a table with each group's key. */
    private record Axis(int[] groupOfRow, int size, ColumnTable keys) {
        static Axis of(ColumnTable table, List<String> fields, Job job) {
            ColumnTable keys = table.select(fields.toArray(String[]::new));
            if (fields.isEmpty()) {
                return new Axis(new int[table.rowCount()], 1, keys);
            }
            int[] groupOfRow = Grouping.leaders(keys.columns(), table.rowCount(), job);
            int[] firstRows = Grouping.number(groupOfRow);
            return new Axis(groupOfRow, firstRows.length, keys.take(firstRows, job));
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

    public List<String> columns() {
        return Stream.of(
                        rowFields.stream(),
                        columnFields.stream(),
                        figures.stream().flatMap(figure -> figure.column().stream()))
                .flatMap(Function.identity())
                .toList();
    }

    Result apply(ColumnTable table, Job job) {
        Axis across = Axis.of(table, columnFields, job);
        long width = (long) across.size * figures.size();
        if (width > MOST_COLUMNS) {
            throw tooLarge(Wording.count(width, "column"), MOST_COLUMNS);
        }
        Axis down = Axis.of(table, rowFields, job);
        if (!columnFields.isEmpty() && width * down.size > MOST_CELLS) {
            throw tooLarge(Wording.count(width * down.size, "cell"), MOST_CELLS);
        }
        Heap.require(BYTES_PER_CELL * width * down.size);
        List<GroupFigures> tallies =
                figures.stream().map(figure -> GroupFigures.of(figure, table)).toList();
        int[] order = down.ascending();
        ColumnTable keys = down.keys.take(order, job);
        List<String> headings = headings(across, new HashSet<>(keys.columnNames()));
        return new Result(
                new ColumnTable(
                        Lists.plus(keys.columnNames(), headings),
                        Lists.plus(keys.columns(), cells(tallies, down, order, across, job))),
                new ColumnTable(headings, cells(tallies, Axis.of(table, List.of(), job), new int[1], across, job)));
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

    private List<Column> cells(List<GroupFigures> tallies, Axis down, int[] order, Axis across, Job job) {
        List<Column> columns = new ArrayList<>();
        if (!columnFields.isEmpty()) {
            int[] cellOfRow = Heap.ints(down.groupOfRow.length);
            Arrays.setAll(cellOfRow, row -> across.groupOfRow[row] * down.size + down.groupOfRow[row]);
            List<Column> all = tallies.stream()
                    .map(tally -> tally.byGroup(cellOfRow, across.size * down.size))
                    .toList();
            for (int group : across.ascending()) {
                job.checkpoint();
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
                "The report (" + this + ") would have " + size + ", and the limit is " + Wording.count(limit)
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
