package dev.tieout.embedded.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.embedded.internal.expr.Expr;
import dev.tieout.embedded.internal.expr.Session;
import dev.tieout.embedded.internal.expr.Type;
import dev.tieout.embedded.internal.expr.Wire;
import dev.tieout.embedded.internal.query.Origin;
import dev.tieout.embedded.internal.query.Translation;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.text.Names;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBReadableVector;

/** Makes a table of DuckDB's chunks. Each vector becomes a short column, and those are joined once their total size is known. */
final class ResultReader {

    private final Translation translation;
    private final Driver driver;
    private final TextVectors texts;
    private final List<String> selected = new ArrayList<>();
    private final List<String> names;
    private final List<Supplier<Column>> columns = new ArrayList<>();
    private final List<Consumer<DuckDBDataChunkReader>> readers = new ArrayList<>();

    ResultReader(Translation translation, Session session, Driver driver) {
        this.driver = driver;
        this.texts = new TextVectors(driver);
        this.translation = translation;
        this.names =
                translation.outputs().stream().map(Translation.Output::name).toList();
        Names.requireDistinctOutputs(names);
        Map<Expr, PickedRows> rowsByTable = new HashMap<>();
        for (Translation.Output output : translation.outputs()) {
            String column = "o" + columns.size();
            Origin origin = output.origin();
            if (origin == null) {
                Expr value = Wire.forResult(session, new Expr(column, output.type()));
                add(value.sql(), value.type());
            } else {
                PickedRows rows = rowsByTable.computeIfAbsent(origin.rowNumber(), unseen -> addRowNumbers(column));
                columns.add(() -> rows.of(origin.column()));
            }
        }
    }

    private String sql(OptionalLong rowLimit) {
        String aliases =
                IntStream.range(0, columns.size()).mapToObj(i -> "o" + i).collect(Collectors.joining(", "));
        return "SELECT " + String.join(", ", selected) + " FROM (" + translation.sql() + ") AS result(" + aliases + ")"
                + (rowLimit.isPresent() ? " LIMIT " + Math.min(rowLimit.getAsLong(), Integer.MAX_VALUE) : "");
    }

    /** Tells whether every column is one of a table in the heap. */
    boolean onlyPicksRows() {
        return translation.outputs().stream().allMatch(output -> output.origin() != null);
    }

    /** Returns those columns as they are, for a query that picks every row and so needs nothing of DuckDB. */
    Table everyRow(Job job) {
        job.checkpoint();
        Table table = new ColumnTable(
                names,
                translation.outputs().stream()
                        .map(output -> requireNonNull(output.origin()).column())
                        .toList());
        job.progress("Fetching", table.rowCount(), table.rowCount());
        return table;
    }

    /** Runs the query, reads its result to the end, and returns the number of rows. */
    long read(DuckDBConnection connection, OptionalLong rowLimit, Job job) throws SQLException {
        long rows;
        try (DuckDBPreparedStatement statement = connection.prepare(sql(rowLimit));
                DuckDBChunkedResult result = statement.query()) {
            rows = new ChunkRelay(result, driver, job, chunk -> readers.forEach(reader -> reader.accept(chunk))).run();
            driver.requireComplete(result);
        }
        job.progress("Fetching", rows, rows);
        return rows;
    }

    /** Returns the rows that were read. */
    Table table(long rows, Job job) {
        return new ColumnTable(
                names, job.map(columns.size(), rows, i -> columns.get(i).get()));
    }

    private PickedRows addRowNumbers(String column) {
        PickedRows rows = new PickedRows();
        int index = selected.size();
        selected.add(column);
        readers.add(chunk -> rows.add(chunk.vector(index), driver));
        return rows;
    }

    private void add(String value, Type type) {
        if (type.columnType() == ColumnType.TEXT) {
            add("CAST(" + value + " AS VARCHAR)", texts::read, () -> Column.ofNulls(ColumnType.TEXT, 0));
        } else {
            WordVectors words = new WordVectors(type, driver);
            add(words.select(value), words::read, words::empty);
        }
    }

    private void add(String sql, Function<DuckDBReadableVector, Column> read, Supplier<Column> empty) {
        int index = selected.size();
        Parts parts = new Parts();
        selected.add(sql);
        readers.add(chunk -> parts.add(read.apply(chunk.vector(index))));
        columns.add(() -> parts.joined(empty));
    }

    /** One column, as it has arrived so far. */
    private static final class Parts {
        private static final int BYTES_BESIDE_CELLS = 160;

        private final List<Column> parts = new ArrayList<>();
        private long bytes;

        void add(Column part) {
            parts.add(part);
            Heap.reserve(BYTES_BESIDE_CELLS);
            bytes += part.heapBytes() + BYTES_BESIDE_CELLS;
            // What cannot be joined is refused before it fills the heap.
            Heap.require(parts.size() > 1 ? 2 * bytes : 0);
        }

        Column joined(Supplier<Column> empty) {
            Column whole = parts.isEmpty() ? empty.get() : Column.concat(parts);
            Heap.release(parts.size() > 1 ? bytes : 0);
            parts.clear();
            return whole;
        }
    }
}
