package dev.tieout.reconcile.internal;

import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Grouping;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells which row of a source's new table is which of its old one. */
final class Recognition {
    private static final int SHORTEST_RUN = 64;
    private static final int LONGEST_RUN = 1 << 14;

    /** For each new row, the old row that it is, or -1. */
    final int[] oldOfNew;

    /** The new rows that are old ones with other cells. */
    final BitSet changed = new BitSet();

    /** The old rows that had identical twins, of which there are fewer now. */
    final BitSet fewerCopies = new BitSet();

    final Set<String> repeatedKeys = new TreeSet<>();
    final CommonColumns columns;

    private final ColumnTable old;
    private final ColumnTable fresh;
    private final Job job;
    private final boolean onlyGrew;

    /** Recognises rows by their whole content. Identical rows keep their order. */
    Recognition(ColumnTable old, ColumnTable fresh, Job job) {
        this.old = old;
        this.fresh = fresh;
        this.job = job;
        this.oldOfNew = Rows.filled(fresh.rowCount(), -1);
        this.columns = new CommonColumns(old, fresh);
        List<Aligned> keys = columns.all();
        this.onlyGrew = !keys.isEmpty() && pairInOrder(keys);
        if (!onlyGrew && !keys.isEmpty()) {
            Arrays.fill(oldOfNew, -1);
            pairCopies(Grouping.leaders(keys, old.rowCount(), fresh.rowCount(), job));
        }
    }

    boolean isUnchanged() {
        return old.rowCount() == fresh.rowCount()
                && old.columnNames().equals(fresh.columnNames())
                && Arrays.stream(oldOfNew).allMatch(row -> row >= 0);
    }

    /** Most exports only gain rows. Then every old row is still there, in order, and comparing runs beats hashing. */
    private boolean pairInOrder(List<Aligned> keys) {
        int oldRow = 0;
        for (int row = 0, reach = SHORTEST_RUN; oldRow < old.rowCount(); ) {
            if (old.rowCount() - oldRow > fresh.rowCount() - row) {
                return false;
            }
            int wanted = Math.min(reach, old.rowCount() - oldRow);
            int run = wanted;
            for (int i = 0; i < keys.size() && run > 0; i++) {
                run = keys.get(i).left().equalRun(oldRow, keys.get(i).right(), row, run);
            }
            for (int i = 0; i < run; i++) {
                oldOfNew[row + i] = oldRow + i;
            }
            oldRow += run;
            row += run < wanted ? run + 1 : run;
            reach = run < wanted ? SHORTEST_RUN : Math.min(LONGEST_RUN, 2 * reach);
        }
        return true;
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
    void track(List<String> written, String owner) {
        List<Column> oldKeys =
                written.stream().map(name -> old.column(name, owner)).toList();
        List<Column> newKeys = written.stream()
                .map(name -> fresh.column(name, "The new " + owner))
                .toList();
        // Where no old row is missing, only the new table's repeats are of interest.
        int oldCount = onlyGrew ? 0 : old.rowCount();
        int[] leaders = onlyGrew
                ? Grouping.leaders(newKeys, fresh.rowCount(), job)
                : Grouping.leaders(
                        IntStream.range(0, written.size())
                                .mapToObj(i -> Retyping.keys(oldKeys.get(i), newKeys.get(i)))
                                .flatMap(List::stream)
                                .toList(),
                        oldCount,
                        fresh.rowCount(),
                        job);
        BitSet[] seen = {new BitSet(), new BitSet()};
        BitSet repeated = new BitSet();
        for (int item = 0; item < leaders.length; item++) {
            int leader = leaders[item];
            int table = item < oldCount ? 0 : 1;
            // A leader has been seen in its own table.
            if (leader != item && ((leader < oldCount ? 0 : 1) == table || seen[table].get(leader))) {
                List<Column> keys = table == 0 ? oldKeys : newKeys;
                int row = item - table * oldCount;
                if (!repeated.get(leader) && !hasNull(keys, row)) {
                    repeatedKeys.add(owner + " " + describe(written, keys, row));
                }
                repeated.set(leader);
            } else if (leader != item) {
                seen[table].set(leader);
            }
        }
        for (int row = 0; row < oldOfNew.length && oldCount > 0; row++) {
            int leader = leaders[oldCount + row];
            if (oldOfNew[row] < 0 && leader < oldCount && !repeated.get(leader) && !hasNull(newKeys, row)) {
                oldOfNew[row] = leader;
                changed.set(row);
            }
        }
    }

    private static boolean hasNull(List<Column> keys, int row) {
        return keys.stream().anyMatch(key -> key.isNull(row));
    }

    private static String describe(List<String> names, List<Column> keys, int row) {
        return IntStream.range(0, keys.size())
                .mapToObj(i -> names.get(i) + " = " + keys.get(i).text(row))
                .collect(Collectors.joining(" and "));
    }
}
