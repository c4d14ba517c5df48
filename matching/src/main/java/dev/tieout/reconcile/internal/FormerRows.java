package dev.tieout.reconcile.internal;

import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.RefreshReport;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.text.Names;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One source's rows as they were before a refresh changed or removed them, in ascending order of ID. */
record FormerRows(ColumnTable table) {
    private static final int LEADING = 2;

    /** The rows are of one side, and numbered through. */
    static ColumnTable of(ReconciliationState before, int side, int[] rows, Job job) {
        Rows.sort(
                rows,
                0,
                rows.length,
                (a, b) -> Integer.compare(before.ids().id(a), before.ids().id(b)));
        ColumnTable cells = rows.length == 0
                ? new ColumnTable(List.of(), List.of())
                : Remainders.given(before, side)
                        .take(Rows.shifted(rows, 0, -before.inputs().start(side)), job);
        Set<String> taken = new HashSet<>(cells.columnNames());
        return new ColumnTable(
                Lists.plus(List.of(Names.unused("ID", taken), Names.unused("FIRST_SEEN", taken)), cells.columnNames()),
                Lists.plus(
                        List.of(
                                ResultRows.numbers(Rows.ofIds(before.ids().ids(rows)), 0),
                                before.ids().firstSeen(rows)),
                        cells.columns()));
    }

    static FormerRows in(HistoryEntry refresh, int side) {
        RefreshReport report = refresh.effects().refreshReport().orElseThrow();
        return new FormerRows(ColumnTable.of(side == 0 ? report.formerSource1() : report.formerSource2()));
    }

    int size() {
        return table.rowCount();
    }

    int id(int place) {
        return (int) ((WordColumn) table.column(0)).longs()[place];
    }

    long firstSeenEpochDay(int place) {
        return ((WordColumn) table.column(1)).longs()[place];
    }

    /** Returns the place of a row, or a negative number. */
    int find(int id) {
        return Arrays.binarySearch(((WordColumn) table.column(0)).longs(), 0, size(), id);
    }

    /** Returns some of the rows, in the source's own columns. */
    ColumnTable cells(int[] places) {
        int width = table.columns().size();
        return new ColumnTable(
                        table.columnNames().subList(LEADING, width),
                        table.columns().subList(LEADING, width))
                .take(places);
    }
}
