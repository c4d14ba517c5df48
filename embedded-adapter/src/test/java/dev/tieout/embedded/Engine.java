package dev.tieout.embedded;

import dev.tieout.query.QuerySpec;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.Values;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One source with no tables and a fixed clock, shared by the tests that need no other. */
final class Engine {
    static final EmbeddedSource SOURCE = EmbeddedSource.builder()
            .clock(Clock.fixed(Instant.parse("2026-03-31T22:30:00.123456789Z"), ZoneOffset.UTC))
            .build();

    private Engine() {}

    static Table run(String sql) {
        return QuerySpec.parse(sql).run(SOURCE);
    }

    /** Returns the rows with " | " between cells and " / " between rows. Numbers show their scale. */
    static String show(Table table) {
        return IntStream.range(0, table.rowCount())
                .mapToObj(row -> table.columnNames().stream()
                        .map(column -> table.value(row, column))
                        .map(value -> value == null ? "NULL" : Values.text(value))
                        .collect(Collectors.joining(" | ")))
                .collect(Collectors.joining(" / "));
    }
}
