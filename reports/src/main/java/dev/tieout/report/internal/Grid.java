package dev.tieout.report.internal;

import dev.tieout.filter.Criterion;
import dev.tieout.filter.internal.RowFilter;
import dev.tieout.report.Sort;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.RowOrder;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.text.Wording;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One table of a report, and how it came from the table that the report began with.
 *
 * @param totals the grand totals, while the rows are groups and none has been filtered out
 * @param steps what was done, in words
 */
public record Grid(ColumnTable table, @Nullable ColumnTable totals, List<String> steps, Set<Change> changes) {
    enum Change {
        SORTED,
        /** A filter or a page has been applied. */
        NARROWED,
        SUMMARISED,
        ANNOTATED
    }

    public static Grid of(Table table) {
        return new Grid(ColumnTable.of(table), null, List.of(), Set.of());
    }

    /** Returns the first rows of each, and any totals. */
    public static String text(List<Grid> grids) {
        return grids.stream()
                .map(grid -> grid.table + (grid.totals == null ? "" : "\n\nAll groups:\n" + grid.totals))
                .collect(Collectors.joining("\n\n"));
    }

    boolean is(Change change) {
        return changes.contains(change);
    }

    /** The criterion as the user wrote it is only for the record. */
    Grid filtered(Criterion written, Criterion resolved, Job job) {
        int[] rows = Rows.of(RowFilter.matching(resolved, table, "The report", job));
        return then(table.take(rows, job), null, "Filtered to " + written + kept(rows.length), Change.NARROWED);
    }

    public Grid sorted(List<Sort> sorts, Job job) {
        BitSet descending = new BitSet();
        for (int i = 0; i < sorts.size(); i++) {
            descending.set(i, sorts.get(i).direction() == Sort.Direction.DESCENDING);
        }
        RowOrder order = new RowOrder(
                sorts.stream().map(sort -> table.column(sort.column())).toList(), descending);
        return then(
                table.take(order.sorted(table.rowCount()), job),
                totals,
                sorts.stream().map(Sort::toString).collect(Collectors.joining(", ", "Sorted by ", ".")),
                Change.SORTED);
    }

    public Grid page(int number, int size, Job job) {
        int from = (int) Math.min(table.rowCount(), (number - 1L) * size);
        int to = (int) Math.min(table.rowCount(), (long) from + size);
        return then(
                table.take(Rows.range(from, to), job),
                totals,
                "Page " + number + ", at " + Wording.count(size) + " a page" + kept(to - from),
                Change.NARROWED);
    }

    public Grid summarised(Pivot pivot, Job job) {
        Pivot.Result result = pivot.apply(table, job);
        return then(result.groups(), result.totals(), "Grouped: " + pivot + ".", Change.SUMMARISED);
    }

    Grid annotated(ColumnTable wider) {
        return new Grid(wider, totals, steps, with(Change.ANNOTATED));
    }

    /** Returns what a reader must know before trusting the rows to be all of them. */
    List<String> notices(String subject) {
        String steps = String.join(" ", this.steps);
        return is(Change.NARROWED)
                ? List.of("This is an extract, not the whole " + subject + ". " + steps)
                : is(Change.SUMMARISED) ? List.of("This is a summary of the " + subject + ". " + steps) : List.of();
    }

    /** Returns the heading for the rows, given the one that they have when whole. */
    String heading(String whole) {
        return (is(Change.SUMMARISED) ? "Summary" : whole) + (is(Change.NARROWED) ? " (extract)" : "");
    }

    private String kept(int rows) {
        return ": " + Wording.count(rows) + " of " + Wording.count(table.rowCount(), "row") + ".";
    }

    private Grid then(ColumnTable rows, @Nullable ColumnTable newTotals, String step, Change change) {
        return new Grid(rows, newTotals, Lists.plus(steps, List.of(step)), with(change));
    }

    private Set<Change> with(Change change) {
        return Stream.concat(changes.stream(), Stream.of(change)).collect(Collectors.toUnmodifiableSet());
    }
}
