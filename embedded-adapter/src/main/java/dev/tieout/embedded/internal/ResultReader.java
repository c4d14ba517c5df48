package dev.tieout.embedded.internal;

import dev.tieout.embedded.internal.expr.Times;
import dev.tieout.embedded.internal.expr.Type;
import dev.tieout.embedded.internal.expr.Type.Kind;
import dev.tieout.embedded.internal.expr.Wire;
import dev.tieout.embedded.internal.query.Translation;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.internal.ColumnBuilder;
import dev.tieout.table.internal.ColumnTable;
import dev.tieout.table.internal.Names;
import dev.tieout.table.internal.TextBuilder;
import dev.tieout.table.internal.WordBuilder;
import dev.tieout.table.internal.Work;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/** Fills columns from DuckDB's chunks. Each is asked for in the form that the driver hands over fastest. */
final class ResultReader {
    private static final int FIRST_CAPACITY = 16;
    private static final long PROGRESS_EVERY = 1 << 17;

    private final Translation translation;
    private final List<String> selected = new ArrayList<>();
    private final List<ColumnBuilder> builders = new ArrayList<>();
    private final List<Consumer<DuckDBDataChunkReader>> readers = new ArrayList<>();

    ResultReader(Translation translation) {
        this.translation = translation;
        Names.requireDistinctOutputs(translation.names());
        for (int i = 0; i < translation.types().size(); i++) {

            add("o" + i, translation.types().get(i));
        }
    }

    String sql(OptionalLong rowLimit) {
        String columns =
                IntStream.range(0, builders.size()).mapToObj(i -> "o" + i).collect(Collectors.joining(", "));
        return "SELECT " + String.join(", ", selected) + " FROM (" + translation.sql() + ") AS result(" + columns + ")"
                + (rowLimit.isPresent() ? " LIMIT " + Math.min(rowLimit.getAsLong(), Integer.MAX_VALUE) : "");
    }

    Table read(DuckDBChunkedResult result, Driver driver, Work work) throws SQLException {
        long rows = 0;
        while (result.nextChunk()) {
            work.checkpoint();
            DuckDBDataChunkReader chunk = result.chunk();
            readers.forEach(reader -> reader.accept(chunk));
            if (rows / PROGRESS_EVERY != (rows + chunk.rowCount()) / PROGRESS_EVERY) {
                work.progress("Fetching", rows + chunk.rowCount(), -1);
            }
            rows += chunk.rowCount();
        }
        driver.requireComplete(result);
        work.progress("Fetching", rows, rows);
        return new ColumnTable(
                translation.names(), builders.stream().map(ColumnBuilder::build).toList());
    }

    private void add(String column, Type type) {
        if (type.columnType() == ColumnType.TEXT) {
            TextBuilder texts = new TextBuilder(FIRST_CAPACITY);
            add(texts, "CAST(" + column + " AS VARCHAR)", (vector, row) -> texts.addString(vector.getString(row)));
            return;
        }
        WordBuilder words = new WordBuilder(type.columnType(), FIRST_CAPACITY, type.scale());
        switch (type.kind()) {
            case FLOAT -> add(words, column, (vector, row) -> words.addDouble(vector.getDouble(row)));
            case BOOLEAN -> add(words, column, (vector, row) -> words.addBoolean(vector.getBoolean(row)));
            case DATE ->
                add(
                        words,
                        "CAST(" + column + " - DATE '1970-01-01' AS BIGINT)",
                        (vector, row) -> words.addLong(vector.getLong(row)));
            case NUMBER -> addNumbers(words, column, type);
            default ->
                addMostlyNarrow(
                        words,
                        "TRY_CAST(" + column + " AS BIGINT)",
                        (vector, row) -> words.addTimestamp(Math.floorDiv(vector.getLong(row), Times.SECOND), (int)
                                Math.floorMod(vector.getLong(row), Times.SECOND)),
                        column,
                        (vector, row) -> {
                            LocalDateTime time = Wire.timestamp(vector.getHugeInt(row));
                            words.add(type.is(Kind.TIMESTAMP_NTZ) ? time : time.toInstant(ZoneOffset.UTC));
                        });
        }
    }

    private void addNumbers(WordBuilder words, String column, Type type) {
        Cell decimal = (vector, row) -> words.addDecimal(vector.getBigDecimal(row));
        if (type.precision() <= Type.NARROW_DIGITS || type.scale() >= Type.NARROW_DIGITS) {
            add(words, "CAST(" + column + " AS " + type.sql() + ")", decimal);
        } else {
            addMostlyNarrow(
                    words,
                    "TRY_CAST(" + column + " AS "
                            + Type.number(Type.NARROW_DIGITS, type.scale()).sql() + ")",
                    decimal,
                    column,
                    decimal);
        }
    }

    private interface Cell {
        void add(DuckDBReadableVector vector, int row);
    }

    private void add(ColumnBuilder builder, String sql, Cell cell) {
        addMostlyNarrow(builder, sql, cell, null, cell);
    }

    /** Reads a column in a 64-bit form, and in its slow 128-bit form only where that is NULL. */
    private void addMostlyNarrow(
            ColumnBuilder builder, String narrowSql, Cell narrow, @Nullable String wideSql, Cell wide) {
        int index = selected.size();
        selected.add(narrowSql);
        if (wideSql != null) {
            selected.add(wideSql);
        }
        int wideIndex = selected.size() - 1;
        builders.add(builder);
        readers.add(chunk -> {
            DuckDBReadableVector first = chunk.vector(index);
            DuckDBReadableVector second = chunk.vector(wideIndex);
            for (int row = 0, rows = (int) chunk.rowCount(); row < rows; row++) {
                if (!first.isNull(row)) {
                    narrow.add(first, row);
                } else if (!second.isNull(row)) {
                    wide.add(second, row);
                } else {
                    builder.addNull();
                }
            }
        });
    }
}
