package dev.tieout.embedded.internal;

import dev.tieout.embedded.internal.expr.Type;
import dev.tieout.embedded.internal.query.Catalog;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.Column;
import dev.tieout.table.internal.ColumnTable;
import dev.tieout.table.internal.Require;
import dev.tieout.table.internal.TextColumn;
import dev.tieout.table.internal.WordBuilder;
import dev.tieout.table.internal.WordColumn;
import dev.tieout.table.internal.Work;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** Copies tables from the Java heap into DuckDB. Large ones go in slices, in parallel. Closing it drops them again. */
public final class TableLoader implements AutoCloseable {
    private static final int FEWEST_ROWS_IN_A_SLICE = 1 << 17;

    private interface Cell {
        void append(DuckDBAppender appender, int row) throws SQLException;
    }

    private final Database database;
    private final List<String> created = new CopyOnWriteArrayList<>();

    public TableLoader(Database database) {
        this.database = database;
    }

    /** Loads tables, by their names' parts. */
    public List<Catalog.Entry> load(Map<List<String>, Table> tables, Work work) {
        List<Catalog.Entry> entries = new ArrayList<>();
        List<Runnable> slices = new ArrayList<>();
        tables.forEach((name, table) -> {
            List<Column> columns = ColumnTable.of(table).columns();
            Require.that(!columns.isEmpty(), "The table " + String.join(".", name) + " has no columns.");
            List<Optional<Type>> types =
                    columns.stream().map(TableLoader::typeOf).toList();
            long rows = table.rowCount();
            long count = Math.max(
                    1,
                    Math.min(
                            rows / FEWEST_ROWS_IN_A_SLICE,
                            (work.options().threads() + tables.size() - 1) / tables.size()));
            List<String> parts = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                String part = database.newTableName();
                int from = (int) (rows * i / count);
                int to = (int) (rows * (i + 1) / count);
                parts.add("SELECT * FROM " + part);
                slices.add(() -> copy(part, columns, types, from, to, work));
            }
            entries.add(
                    new Catalog.Entry(name, "(" + String.join(" UNION ALL ", parts) + ")", table.columnNames(), types));
        });
        work.parallel(
                slices.size(),
                tables.values().stream().mapToLong(Table::rowCount).sum(),
                i -> slices.get(i).run());
        return entries;
    }

    private static Optional<Type> typeOf(Column column) {
        if (!(column instanceof WordColumn numbers) || column.type() != ColumnType.NUMBER) {
            return Optional.of(Type.of(column.type()));
        }
        int digits = 1;
        if (numbers.isNarrow()) {
            long[] values = numbers.longs();
            long least = 0;
            long most = 0;
            for (int row = 0; row < numbers.size(); row++) {
                least = Math.min(least, values[row]);
                most = Math.max(most, values[row]);
            }
            digits = Math.max(
                    BigDecimal.valueOf(least).precision(),
                    BigDecimal.valueOf(most).precision());
        } else {
            for (int row = 0; row < numbers.size(); row++) {
                digits = Math.max(digits, numbers.decimal(row).precision());
            }
        }
        return digits > Type.MAX_DIGITS || numbers.scale() >= Type.MAX_DIGITS
                ? Optional.empty()
                : Optional.of(Type.number(digits, numbers.scale()));
    }

    private void copy(String name, List<Column> columns, List<Optional<Type>> types, int from, int to, Work work) {
        String definition = IntStream.range(0, columns.size())
                .mapToObj(i -> "k" + i + " " + types.get(i).orElse(Type.NULL).sql())
                .collect(Collectors.joining(", "));
        Column[] sources = columns.toArray(Column[]::new);
        Cell[] cells = new Cell[sources.length];
        Arrays.setAll(cells, i -> cell(sources[i], types.get(i).orElse(Type.NULL)));
        try (DuckDBConnection connection = database.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE " + name + " (" + definition + ")");
            created.add(name);
            try (DuckDBAppender appender = connection.createAppender(name)) {
                for (int row = from; row < to; row++) {
                    if (row % Work.BLOCK == 0) {
                        work.checkpoint();
                        database.requireOpen();
                    }
                    appender.beginRow();
                    for (int i = 0; i < cells.length; i++) {
                        if (sources[i].isNull(row)) {
                            appender.appendNull();
                        } else {
                            cells[i].append(appender, row);
                        }
                    }
                    appender.endRow();
                }
                // Closing flushes too, but would hide a failure.
                appender.flush();
            }
        } catch (SQLException e) {
            throw new TieoutException(
                    Code.QUERY_FAILED, "The embedded engine could not take a table: " + e.getMessage(), e);
        }
    }

    private static Cell cell(Column column, Type type) {
        if (column instanceof TextColumn texts) {
            return (appender, row) -> appender.append(
                    Arrays.copyOfRange(texts.bytes(), texts.start(row), texts.start(row) + texts.length(row)));
        }
        WordColumn words = (WordColumn) column;
        long[] longs = words.words()[words.words().length - 1];
        return switch (type.kind()) {
            case NULL, TEXT -> (appender, row) -> appender.appendNull();
            case FLOAT -> (appender, row) -> appender.append(words.floatAt(row));
            case BOOLEAN -> (appender, row) -> appender.append(longs[row] != 0);
            case DATE -> (appender, row) -> appender.appendEpochDays(epochDay(longs[row]));
            case NUMBER -> decimal(words, longs, type.precision());
            case TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> timestamp(words, longs);
        };
    }

    private static int epochDay(long day) {
        Require.that(
                Math.abs(day) < Integer.MAX_VALUE,
                "A date lies more than five million years away, which the embedded engine cannot hold.");
        return (int) day;
    }

    /** DuckDB keeps a decimal in the smallest integer that holds its precision. */
    private static Cell decimal(WordColumn words, long[] low, int precision) {
        if (precision <= 4) {
            return (appender, row) -> appender.appendDecimal((short) low[row]);
        }
        if (precision <= 9) {
            return (appender, row) -> appender.appendDecimal((int) low[row]);
        }
        if (precision <= Type.NARROW_DIGITS) {
            return (appender, row) -> appender.appendDecimal(low[row]);
        }
        return (appender, row) -> appender.appendDecimal(
                low[row], words.isNarrow() ? low[row] >> 63 : words.words()[words.words().length - 2][row]);
    }

    private static Cell timestamp(WordColumn words, long[] low) {
        long unit = WordBuilder.powerOfTen(9 - words.scale());
        if (words.isNarrow()) {
            return (appender, row) -> appender.appendHugeInt(low[row] * unit, Math.multiplyHigh(low[row], unit));
        }
        return (appender, row) -> appender.append(words.unscaled(row).multiply(BigInteger.valueOf(unit)));
    }

    @Override
    public void close() {
        try (DuckDBConnection connection = database.connect();
                Statement statement = connection.createStatement()) {
            for (String name : created) {
                statement.execute("DROP TABLE " + name);
            }
        } catch (SQLException e) {
            throw new TieoutException(
                    Code.QUERY_FAILED, "The embedded engine could not release a table: " + e.getMessage(), e);
        }
    }
}
