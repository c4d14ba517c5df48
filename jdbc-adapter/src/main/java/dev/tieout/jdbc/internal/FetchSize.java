package dev.tieout.jdbc.internal;

import dev.tieout.table.internal.job.Heap;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Keeps the driver's buffer, which nobody can count before it is filled, to a small part of the memory limit. */
public final class FetchSize {
    /** Few, because nothing is known yet of how wide the rows are. */
    public static final int FIRST = 32;

    private static final int MOST = 4096;
    private static final int PARTS_OF_FREE_MEMORY = 16;

    private final ResultSet result;
    private final long freeAtFirst = Heap.free();
    private long fetched;

    /** Leaves a result alone unless its first fetch was of {@link #FIRST} rows. */
    public FetchSize(ResultSet result) throws SQLException {
        this.result = result;
        this.fetched = result.getFetchSize() == FIRST ? FIRST : 0;
    }

    /** Once the rows fetched so far have been read, sizes the next fetch by what they took. */
    public void adjust(long rowsRead) throws SQLException {
        if (rowsRead == fetched) {
            long bytesPerRow = Math.max(1, (freeAtFirst - Heap.free()) / rowsRead);
            int rows = (int) Math.max(1, Math.min(MOST, Heap.free() / PARTS_OF_FREE_MEMORY / bytesPerRow));
            result.setFetchSize(rows);
            fetched += rows;
        }
    }
}
