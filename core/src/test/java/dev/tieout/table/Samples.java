package dev.tieout.table;

import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Columns and tables for tests. A column has the type of its first value, or TEXT if it has none. */
public final class Samples {
    private Samples() {}

    public static Column column(Object... values) {
        ColumnType type = Arrays.stream(values)
                .filter(Objects::nonNull)
                .map(Values::typeOfValue)
                .findFirst()
                .orElse(ColumnType.TEXT);
        return Column.of(type, Arrays.asList(values));
    }

    /** Takes names with spaces between them, and then the cells, row by row. */
    public static ColumnTable table(String header, Object... cells) {
        List<String> names = List.of(header.split(" ", -1));
        return new ColumnTable(
                names,
                IntStream.range(0, names.size())
                        .mapToObj(i -> column(IntStream.iterate(i, at -> at < cells.length, at -> at + names.size())
                                .mapToObj(at -> cells[at])
                                .toArray()))
                        .toList());
    }

    /** Returns the cells, with numbers at their smallest scale so that lists compare by value. */
    public static List<Object> cells(Column column) {
        return IntStream.range(0, column.size())
                .mapToObj(column::value)
                .map(Samples::plain)
                .toList();
    }

    public static Object plain(Object cell) {
        return cell instanceof BigDecimal number ? number.stripTrailingZeros() : cell;
    }

    /** Returns values of a type from a few magnitudes and lengths, so that equal ones, NULLs and extremes all come up. */
    public static List<Object> random(ColumnType type, int count, Random random) {
        int variety = 1 + random.nextInt(6);
        boolean hasNulls = random.nextBoolean();
        return Stream.generate(
                        () -> hasNulls && random.nextInt(6) == 0 ? null : value(type, random.nextInt(variety), random))
                .limit(count)
                .toList();
    }

    private static Object value(ColumnType type, int kind, Random random) {
        int small = random.nextInt(5) - 2;
        return switch (type) {
            case TEXT ->
                "x".repeat(List.of(0, 6, 7, 15, 16, 40).get(kind))
                        + List.of("a", "b", "", "ab", "é").get(small + 2);
            case NUMBER ->
                new BigDecimal(List.of("0", "0.5", "1E+3", "922337203685477580.6", "-1E-19", "-1E+40")
                                .get(kind))
                        .add(BigDecimal.valueOf(small));
            case FLOAT -> small * List.of(1.0, 0.1, 1e300, 1e-300, 0.5, 3.0).get(kind) + 0.0;
            case DATE -> LocalDate.ofEpochDay(small + 100_000L * kind);
            case TIMESTAMP_NTZ ->
                LocalDateTime.ofInstant((Instant) value(ColumnType.TIMESTAMP_TZ, kind, random), ZoneOffset.UTC);
            case TIMESTAMP_TZ ->
                Instant.ofEpochSecond(
                        kind == 5 ? small * 9_223_372_036L : small,
                        List.of(0, 1_000_000, 1000, 1, 999_999_999, 900_000_001).get(kind));
            case BOOLEAN -> small > 0;
        };
    }
}
