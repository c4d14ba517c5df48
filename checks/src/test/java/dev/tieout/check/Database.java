package dev.tieout.check;

import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.source.Dialect;
import dev.tieout.source.GuardedSql;
import dev.tieout.source.QueryResult;
import dev.tieout.source.Source;
import dev.tieout.table.ColumnType;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The embedded engine over small tables, which remembers what it was asked and how many rows it gave. */
public final class Database implements Source, AutoCloseable {
    public final List<GuardedSql> statements = new ArrayList<>();
    public final List<Integer> rowsFetched = new ArrayList<>();
    private final EmbeddedSource engine;

    public Database(Map<String, Table> tables) {
        var builder = EmbeddedSource.builder();
        for (Map.Entry<String, Table> table : tables.entrySet()) {
            builder = builder.table(table.getKey(), table.getValue());
        }
        engine = builder.build();
    }

    /** Makes a table from "ID NUMBER, NAME TEXT" and a line of values for each row, with NULL for none. */
    public static Table table(String columns, String rows) {
        Table.Builder builder = Table.builder();
        List<ColumnType> types = new ArrayList<>();
        for (String column : columns.split(", ", -1)) {
            String[] nameAndType = column.split(" ", -1);
            types.add(ColumnType.valueOf(nameAndType[1]));
            builder.column(nameAndType[0], ColumnType.valueOf(nameAndType[1]));
        }
        rows.lines()
                .map(line -> line.split(",", -1))
                .forEach(cells -> builder.row(IntStream.range(0, cells.length)
                        .mapToObj(i -> cell(cells[i].strip(), types.get(i)))
                        .toArray()));
        return builder.build();
    }

    /** Returns each row as its values with spaces between them. */
    public static List<String> lines(Table table) {
        return IntStream.range(0, table.rowCount())
                .mapToObj(row -> table.columnNames().stream()
                        .map(name -> table.value(row, name))
                        .map(value -> value instanceof BigDecimal number
                                ? number.stripTrailingZeros().toPlainString()
                                : String.valueOf(value))
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    /** Returns a source whose every query fails like this. */
    public static Source failingWith(Code code) {
        return new Source() {
            @Override
            public Dialect dialect() {
                return Dialect.SNOWFLAKE;
            }

            @Override
            public String name() {
                return "broken";
            }

            @Override
            public QueryResult execute(GuardedSql sql, RunOptions options, OptionalLong rowLimit) {
                throw new TieoutException(code, "It broke.");
            }
        };
    }

    private static Object cell(String text, ColumnType type) {
        return text.equals("NULL")
                ? null
                : switch (type) {
                    case TEXT -> text;
                    case NUMBER -> new BigDecimal(text);
                    case FLOAT -> Double.valueOf(text);
                    case DATE -> LocalDate.parse(text);
                    case TIMESTAMP_NTZ -> LocalDateTime.parse(text);
                    case TIMESTAMP_TZ -> Instant.parse(text);
                    case BOOLEAN -> Boolean.valueOf(text);
                };
    }

    public void forget() {
        statements.clear();
        rowsFetched.clear();
    }

    @Override
    public Dialect dialect() {
        return engine.dialect();
    }

    @Override
    public String name() {
        return "test";
    }

    @Override
    public QueryResult execute(GuardedSql sql, RunOptions options, OptionalLong rowLimit) {
        statements.add(sql);
        QueryResult result = engine.execute(sql, options, rowLimit);
        rowsFetched.add(result.table().rowCount());
        return result;
    }

    @Override
    public void close() {
        engine.close();
    }
}
