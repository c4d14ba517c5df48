package dev.tieout.reconcile.internal;

import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.rows.Rows;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each row's ID and the day that it was first seen. Until a refresh, the ID is the row's number plus one. */
final class RowIds {
    private final int rowCount;
    private final int lastId;
    private final LocalDate firstRun;
    private final int @Nullable [] ids;
    private final int @Nullable [] daysAfterFirstRun;
    private volatile int @Nullable [] rowOfId;
    private volatile long @Nullable [] idsAndRows;

    /** The rows of a first run. */
    RowIds(int rowCount, LocalDate firstRun) {
        this(rowCount, rowCount, firstRun, null, null);
    }

    RowIds(int[] ids, int lastId, LocalDate firstRun, int[] daysAfterFirstRun) {
        this(ids.length, lastId, firstRun, ids, daysAfterFirstRun);
    }

    private RowIds(int rowCount, int lastId, LocalDate firstRun, int @Nullable [] ids, int @Nullable [] days) {
        this.rowCount = rowCount;
        this.lastId = lastId;
        this.firstRun = firstRun;
        this.ids = ids;
        this.daysAfterFirstRun = days;
    }

    static RowIds of(Snapshot.SourceRows stored) {
        return new RowIds(
                stored.source1().rowCount() + stored.source2().rowCount(),
                stored.lastId(),
                stored.firstRun(),
                stored.ids(),
                stored.daysAfterFirstRun());
    }

    Snapshot.SourceRows asStored(Inputs inputs, List<String> exhaustedKeys) {
        return new Snapshot.SourceRows(
                inputs.left(),
                inputs.right(),
                inputs.details(),
                exhaustedKeys,
                firstRun,
                lastId,
                ids,
                daysAfterFirstRun);
    }

    /** Returns the highest ID ever given. None is given to two rows. */
    int lastId() {
        return lastId;
    }

    LocalDate firstRun() {
        return firstRun;
    }

    int id(int row) {
        return ids == null ? row + 1 : ids[row];
    }

    List<Long> ids(int[] rows) {
        int[] found = new int[rows.length];
        for (int i = 0; i < rows.length; i++) {
            found[i] = id(rows[i]);
        }
        return Rows.asIds(found);
    }

    /** Returns how many days after the first run the row was first seen. */
    int daysAfterFirstRun(int row) {
        return daysAfterFirstRun == null ? 0 : daysAfterFirstRun[row];
    }

    /** Returns the day on which each of these rows was first seen. */
    WordColumn firstSeen(int[] rows) {
        long[] days = Arrays.stream(rows)
                .mapToLong(row -> firstRun.toEpochDay() + daysAfterFirstRun(row))
                .toArray();
        return new WordColumn(ColumnType.DATE, 0, days, rows.length, new BitSet());
    }

    /** Returns the row with this ID, or -1. */
    int find(long id) {
        if (id < 1 || id > lastId) {
            return -1;
        }
        if (ids == null) {
            return (int) id - 1;
        }
        if (lastId / 2 > rowCount) {
            return findAmongFew(ids, id);
        }
        int[] rows = rowOfId;
        if (rows == null) {
            rows = Rows.filled(lastId + 1, -1);
            for (int row = 0; row < ids.length; row++) {
                rows[ids[row]] = row;
            }
            rowOfId = rows;
        }
        return rows[(int) id];
    }

    /** A late period has few of all the IDs ever given, and must not pay for the others. */
    private int findAmongFew(int[] known, long id) {
        long[] sorted = idsAndRows;
        if (sorted == null) {
            sorted = new long[known.length];
            Arrays.setAll(sorted, row -> (long) known[row] << Integer.SIZE | row);
            Arrays.sort(sorted);
            idsAndRows = sorted;
        }
        int found = Arrays.binarySearch(sorted, id << Integer.SIZE);
        int place = found < 0 ? -found - 1 : found;
        return place < sorted.length && sorted[place] >> Integer.SIZE == id ? (int) sorted[place] : -1;
    }

    int row(long id) {
        int row = find(id);
        if (row < 0) {
            throw new TieoutException(
                    Code.ACTION_REFUSED,
                    "There is no row with ID " + id
                            + (id >= 1 && id <= lastId
                                    ? " any more: a refresh removed it."
                                    : rowCount == 0 ? "." : ". IDs run from 1 to " + lastId + "."));
        }
        return row;
    }
}
