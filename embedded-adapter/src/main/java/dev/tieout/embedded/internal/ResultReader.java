package dev.tieout.embedded.internal;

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
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBReadableVector;

/** Makes a table of DuckDB's chunks. Each vector becomes a short column, and those are joined once their total size is known. */
final class ResultReader {
    private static final long PROGRESS_EVERY = 1 << 17;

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

    String sql(OptionalLong rowLimit) {
        String aliases =
                IntStream.range(0, columns.size()).mapToObj(i -> "o" + i).collect(Collectors.joining(", "));
        return "SELECT " + String.join(", ", selected) + " FROM (" + translation.sql() + ") AS result(" + aliases + ")"
                + (rowLimit.isPresent() ? " LIMIT " + Math.min(rowLimit.getAsLong(), Integer.MAX_VALUE) : "");
    }

    Table read(DuckDBChunkedResult result, Job job) throws SQLException {
        long rows = 0;
        while (result.nextChunk()) {
            job.checkpoint();
            DuckDBDataChunkReader chunk = result.chunk();
            readers.forEach(reader -> reader.accept(chunk));
            if (rows / PROGRESS_EVERY != (rows + chunk.rowCount()) / PROGRESS_EVERY) {
                job.progress("Fetching", rows + chunk.rowCount(), -1);
            }
            rows += chunk.rowCount();
        }
        driver.requireComplete(result);
        job.progress("Fetching", rows, rows);
        return new ColumnTable(names, job.map(columns.size(), rows, i -> columns.get(i).get()));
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
        List<Column> parts = new ArrayList<>();
        selected.add(sql);
        readers.add(chunk -> parts.add(read.apply(chunk.vector(index))));
        columns.add(() -> parts.isEmpty() ? empty.get() : joined(parts));
    }

    private static Column joined(List<Column> parts) {
        Column whole = Column.concat(parts);
        if (parts.size() > 1) {
            Heap.release(parts.stream().mapToLong(Column::heapBytes).sum());
        }
        parts.clear();
        return whole;
    }
}
