package dev.tieout.report.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.table.RunOptions;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.RowOrder;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a table, in some order. Nothing is sorted or copied until it is asked for, so a page of a filtered and
 * sorted report costs one look at each row. Safe for several threads.
 */
final class ChosenRows {
    /** Past this share of the rows, sorting them all is quicker than picking the first. */
    private static final int SHARE_WORTH_PICKING = 32;

    private final ColumnTable source;
    private final int @Nullable [] rows;
    private final @Nullable RowOrder order;
    private final RunOptions options;
    private int[] leading = {};
    private @Nullable ColumnTable table;

    private ChosenRows(ColumnTable source, int @Nullable [] rows, @Nullable RowOrder order, RunOptions options) {
        this.source = source;
        this.rows = rows;
        this.order = order;
        this.options = options;
    }

    static ChosenRows all(ColumnTable table) {
        return new ChosenRows(table, null, null, RunOptions.defaults());
    }

    static ChosenRows of(ColumnTable table, int[] rows, Job job) {
        return new ChosenRows(table, rows, null, job.options());
    }

    /** Returns the table that the rows are chosen from, which has the same columns. */
    ColumnTable source() {
        return source;
    }

    int count() {
        return rows == null ? source.rowCount() : rows.length;
    }

    /** The new order is on the source's columns. Rows that tie in it keep their order. */
    ChosenRows sorted(RowOrder newOrder, Job job) {
        return new ChosenRows(source, order == null ? rows : leading(count(), job), newOrder, job.options());
    }

    ColumnTable range(int from, int to, Job job) {
        return source.take(
                order == null && rows == null ? Rows.range(from, to) : Arrays.copyOfRange(leading(to, job), from, to),
                job);
    }

    synchronized ColumnTable table() {
        if (table == null) {
            table = rows == null && order == null
                    ? source
                    : Heap.guard(options, () -> {
                        Heap.hold(source);
                        Job job = Job.start(options);
                        return source.take(leading(count(), job), job);
                    });
        }
        return table;
    }

    /** Returns at least so many of the first rows. */
    private synchronized int[] leading(int wanted, Job job) {
        if (order == null) {
            return requireNonNull(rows);
        }
        if (leading.length < wanted) {
            // A reader who turns page after page must not pay for a look at every row each time.
            long count = Math.max(wanted, 8L * leading.length);
            if (count < count() / SHARE_WORTH_PICKING) {
                leading = first((int) count, order, job);
            } else {
                int[] all = rows == null ? Rows.upTo(count()) : rows.clone();
                order.sort(all, 0, all.length);
                leading = all;
            }
        }
        return leading;
    }

    /** Each thread picks the first rows of its part, and then those compete. */
    private int[] first(int count, RowOrder by, Job job) {
        int parts = job.options().threads();
        int[] best = job
                .map(parts, count(), part -> {
                    int[] next = {(int) ((long) part * count() / parts)};
                    int size = (int) ((part + 1L) * count() / parts) - next[0];
                    return Rows.first(() -> rows == null ? next[0]++ : rows[next[0]++], size, count, by);
                })
                .stream()
                .flatMapToInt(Arrays::stream)
                .toArray();
        by.sort(best, 0, best.length);
        return Arrays.copyOf(best, count);
    }
}
