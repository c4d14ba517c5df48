package dev.tieout.reconcile.internal;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Grouping;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells which row of a source's new table is which of its old one. */
final class Recognition {
    /** For each new row, the old row that it is, or -1. */
    final int[] oldOfNew;

    /** The old rows that were found again with other cells. */
    final BitSet changed = new BitSet();

    /** The old rows that had identical twins, of which there are fewer now. */
    final BitSet fewerCopies = new BitSet();

    final Set<String> repeatedKeys = new TreeSet<>();

    private final ColumnTable old;
    private final ColumnTable fresh;
    private final Job job;

    /** Recognises rows by their whole content. Identical rows keep their order. */
    Recognition(ColumnTable old, ColumnTable fresh, Job job) {
        this.old = old;
        this.fresh = fresh;
        this.job = job;
        this.oldOfNew = Rows.filled(fresh.rowCount(), -1);
        List<Aligned> columns = Set.copyOf(old.columnNames()).equals(Set.copyOf(fresh.columnNames()))
                ? align(old.columnNames(), "")
                : null;
        if (columns != null) {
            pairCopies(Grouping.leaders(columns, old.rowCount(), fresh.rowCount(), job));
        }
    }

    boolean isUnchanged() {
        return old.rowCount() == fresh.rowCount() && Arrays.stream(oldOfNew).allMatch(row -> row >= 0);
    }

    private void pairCopies(int[] leaders) {
        int oldCount = old.rowCount();
        int[] firstFree = Rows.filled(oldCount, -1);
        int[] nextCopy = new int[oldCount];
        for (int row = oldCount - 1; row >= 0; row--) {
            nextCopy[row] = firstFree[leaders[row]];
            firstFree[leaders[row]] = row;
        }
        for (int row = 0; row < oldOfNew.length; row++) {
            int leader = leaders[oldCount + row];
            if (leader < oldCount && firstFree[leader] >= 0) {
                oldOfNew[row] = firstFree[leader];
                firstFree[leader] = nextCopy[oldOfNew[row]];
            }
        }
        for (int row = 0; row < oldCount; row++) {
            int leader = leaders[row];
            if (firstFree[leader] >= 0 && firstFree[leader] != leader) {
                fewerCopies.set(row);
            }
        }
    }

    /** Also recognises the rows whose tracking key each table has exactly once. */
    void track(List<String> names, String owner) {
        List<Aligned> keys = align(names, owner);
        if (keys == null) {
            throw new TieoutException(
                    Code.TYPE_MISMATCH,
                    "The tracking columns " + names + " of " + owner
                            + " have changed their type, so its rows cannot be recognised.");
        }
        int oldCount = old.rowCount();
        int[] leaders = Grouping.leaders(keys, oldCount, fresh.rowCount(), job);
        int[][] counts = new int[2][leaders.length];
        for (int item = 0; item < leaders.length; item++) {
            if (++counts[item < oldCount ? 0 : 1][leaders[item]] == 2 && !hasNull(keys, item)) {
                repeatedKeys.add(owner + " " + describe(names, keys, item));
            }
        }
        for (int row = 0; row < oldOfNew.length; row++) {
            int leader = leaders[oldCount + row];
            if (oldOfNew[row] < 0 && counts[0][leader] == 1 && counts[1][leader] == 1 && !hasNull(keys, leader)) {
                oldOfNew[row] = leader;
                changed.set(leader);
            }
        }
    }

    /** Returns the old and new columns of these names, or null if the types of any do not compare. */
    private @Nullable List<Aligned> align(List<String> names, String owner) {
        List<Aligned> columns = new ArrayList<>();
        for (String name : names) {
            Column before = old.column(name, owner);
            Column now = fresh.column(name, "The new " + owner);
            Aligned aligned = Aligned.asStored(before, now);
            if (aligned == null) {
                return null;
            }
            columns.add(aligned);
        }
        return columns;
    }

    private boolean hasNull(List<Aligned> keys, int item) {
        return keys.stream().anyMatch(key -> text(key, item) == null);
    }

    private String describe(List<String> names, List<Aligned> keys, int item) {
        return IntStream.range(0, keys.size())
                .mapToObj(i -> names.get(i) + " = " + text(keys.get(i), item))
                .collect(Collectors.joining(" and "));
    }

    private @Nullable String text(Aligned key, int item) {
        return item < old.rowCount() ? key.left().text(item) : key.right().text(item - old.rowCount());
    }
}
