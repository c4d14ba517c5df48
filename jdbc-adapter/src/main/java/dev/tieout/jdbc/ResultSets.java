package dev.tieout.jdbc;

import dev.tieout.jdbc.internal.FetchSize;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.text.Names;
import dev.tieout.table.internal.text.Wording;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Streams a result set into columns. */
final class ResultSets {
    private static final int FIRST_CAPACITY = 16;
    private static final int CHECK_EVERY = 1 << 10;
    private static final int PROGRESS_EVERY = 1 << 16;

    /** Picks the reader of a column. */
    interface Readers {
        ColumnReader of(ResultColumn column) throws SQLException;
    }

    private ResultSets() {}

    /** Counts the rows against the number that the database declared, if it did. */
    static Table read(ResultSet result, OptionalLong declared, Readers choice, long rowLimit, Job job)
            throws SQLException {
        return Heap.guard(job.options(), () -> readRows(result, declared, choice, rowLimit, job));
    }

    private static Table readRows(ResultSet result, OptionalLong declared, Readers choice, long rowLimit, Job job)
            throws SQLException {
        FetchSize fetchSize = new FetchSize(result);

        long expected = Math.min(rowLimit, declared.orElse(-1));
        List<String> names = names(result.getMetaData());
        Heap.require(Math.max(0, expected) * Long.BYTES * names.size());
        int capacity = expected < 0 ? FIRST_CAPACITY : Heap.arrayLength(expected);
        List<ColumnReader> readers = new ArrayList<>();
        for (int index = 1; index <= names.size(); index++) {
            readers.add(choice.of(new ResultColumn(result, index, capacity)));
        }
        ColumnReader.Cell[] cells = readers.stream().map(reader -> reader.cell).toArray(ColumnReader.Cell[]::new);
        long rows = 0;
        while (rows < rowLimit && result.next()) {
            for (ColumnReader.Cell cell : cells) {
                cell.read();
            }
            fetchSize.adjust(++rows);
            if (rows % CHECK_EVERY == 0) {
                job.checkpoint();
                if (rows % PROGRESS_EVERY == 0) {
                    job.progress("Fetching", rows, expected);
                }
            }
        }
        if (declared.isPresent() && rows != expected) {
            throw new SQLException(
                    "It announced " + Wording.count(expected, "row") + ", but " + Wording.count(rows) + " arrived.",
                    "08006");
        }
        job.progress("Fetching", rows, rows);
        return new ColumnTable(
                names, readers.stream().map(reader -> reader.builder.build()).toList());
    }

    private static List<String> names(ResultSetMetaData columns) throws SQLException {
        List<String> names = new ArrayList<>();
        for (int index = 1; index <= columns.getColumnCount(); index++) {
            names.add(columns.getColumnLabel(index));
        }
        Names.requireDistinctOutputs(names);
        return names;
    }
}
