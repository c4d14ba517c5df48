package dev.tieout.reconcile.internal;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.rows.Rows;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Each row's ID and the day that it was first seen. Until a refresh, the ID is the row's number plus one. */
public final class RowIds {
    private final int rowCount;
    private final int lastId;
    private final LocalDate firstRun;
    private final int @Nullable [] ids;
    private final int @Nullable [] daysAfterFirstRun;
    private final int @Nullable [] rowOfId;

    /** The rows of a first run. */
    public RowIds(int rowCount, LocalDate firstRun) {
        this.rowCount = rowCount;
        this.lastId = rowCount;
        this.firstRun = firstRun;
        this.ids = null;
        this.daysAfterFirstRun = null;
        this.rowOfId = null;
    }

    public RowIds(int[] ids, int lastId, LocalDate firstRun, int[] daysAfterFirstRun) {
        this.rowCount = ids.length;
        this.lastId = lastId;
        this.firstRun = firstRun;
        this.ids = ids;
        this.daysAfterFirstRun = daysAfterFirstRun;
        this.rowOfId = Rows.filled(lastId + 1, -1);
        for (int row = 0; row < ids.length; row++) {
            rowOfId[ids[row]] = row;
        }
    }

    /** Returns the highest ID ever given. None is given twice. */
    public int lastId() {
        return lastId;
    }

    /** Returns whether every ID is the row's number plus one, as after a first run. */
    public boolean isInitial() {
        return ids == null;
    }

    public LocalDate firstRun() {
        return firstRun;
    }

    public int id(int row) {
        return ids == null ? row + 1 : ids[row];
    }

    public IdList ids(int[] rows) {
        int[] found = new int[rows.length];
        for (int i = 0; i < rows.length; i++) {
            found[i] = id(rows[i]);
        }
        return new IdList(found);
    }

    /** Returns how many days after the first run the row was first seen. */
    public int daysAfterFirstRun(int row) {
        return daysAfterFirstRun == null ? 0 : daysAfterFirstRun[row];
    }

    /** Returns the row with this ID, or -1. */
    public int find(long id) {
        return id < 1 || id > lastId ? -1 : rowOfId == null ? (int) id - 1 : rowOfId[(int) id];
    }

    public int row(long id) {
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
