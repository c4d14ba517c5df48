package dev.tieout.report.internal;

import dev.tieout.filter.Criterion;
import dev.tieout.filter.internal.RowFilter;
import dev.tieout.report.Sort;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.RowOrder;
import dev.tieout.table.internal.job.Heap;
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
public record Grid(ChosenRows rows, @Nullable ColumnTable totals, List<String> steps, Set<Change> changes) {
    enum Change {
        SORTED,
        /** A filter or a page has been applied. */
        NARROWED,
        SUMMARISED,
        ANNOTATED
    }

    public static Grid of(Table table) {
        return new Grid(ChosenRows.all(ColumnTable.of(table)), null, List.of(), Set.of());
    }

    public ColumnTable table() {
        return rows.table();
    }

    /** Counts the grid towards the job's memory, without making its table. */
    public void hold() {
        Heap.hold(rows.source());
    }

    /** Returns the first rows of each, and any totals. */
    public static String text(List<Grid> grids) {
        return grids.stream()
                .map(grid -> grid.table() + (grid.totals == null ? "" : "\n\nAll groups:\n" + grid.totals))
                .collect(Collectors.joining("\n\n"));
    }

    boolean is(Change change) {
        return changes.contains(change);
    }

    /** The criterion as the user wrote it is only for the record. */
    Grid filtered(Criterion written, Criterion resolved, Job job) {
        int[] matching = Rows.of(RowFilter.matching(resolved, table(), "The report", job));
        return then(
                ChosenRows.of(table(), matching, job),
                null,
                "Filtered to " + written + kept(matching.length),
                Change.NARROWED);
    }

    public Grid sorted(List<Sort> sorts, Job job) {
        BitSet descending = new BitSet();
        for (int i = 0; i < sorts.size(); i++) {
            descending.set(i, sorts.get(i).direction() == Sort.Direction.DESCENDING);
        }
        RowOrder order = new RowOrder(
                sorts.stream().map(sort -> rows.source().column(sort.column())).toList(), descending);
        return then(
                rows.sorted(order, job),
                totals,
                sorts.stream().map(Sort::toString).collect(Collectors.joining(", ", "Sorted by ", ".")),
                Change.SORTED);
    }

    public Grid page(int number, int size, Job job) {
        int from = (int) Math.min(rows.count(), (number - 1L) * size);
        int to = (int) Math.min(rows.count(), (long) from + size);
        return then(
                ChosenRows.all(rows.range(from, to, job)),
                totals,
                "Page " + number + ", at " + Wording.count(size) + " a page" + kept(to - from),
                Change.NARROWED);
    }

    public Grid summarised(Pivot pivot, Job job) {
        Pivot.Result result = pivot.apply(table(), job);
        return then(ChosenRows.all(result.groups()), result.totals(), "Grouped: " + pivot + ".", Change.SUMMARISED);
    }

    Grid annotated(ColumnTable wider) {
        return new Grid(ChosenRows.all(wider), totals, steps, with(Change.ANNOTATED));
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

    private String kept(int count) {
        return ": " + Wording.count(count) + " of " + Wording.count(rows.count(), "row") + ".";
    }

    private Grid then(ChosenRows newRows, @Nullable ColumnTable newTotals, String step, Change change) {
        return new Grid(newRows, newTotals, Lists.plus(steps, List.of(step)), with(change));
    }

    private Set<Change> with(Change change) {
        return Stream.concat(changes.stream(), Stream.of(change)).collect(Collectors.toUnmodifiableSet());
    }
}
