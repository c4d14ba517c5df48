package dev.tieout.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.table.ColumnType;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonLinesTest {
    private static ReadResult load(String text, ReadOptions options) {
        return TableFile.load(
                new ByteArrayInputStream(text.getBytes(UTF_8)), "events.jsonl", options, RunOptions.defaults());
    }

    @Test
    void eachKeyIsAColumnOfTheTypeThatJsonGivesIt() {
        ReadResult read = load("""
                \uFEFF{"ref": "007", "net": 12345678901234567890.10, "paid": true, "day": "2026-01-31", "fee": {"z": 1.50, "a": [null]}}

                {"net": 1e2, "ref": "", "day": null, "mixed": 1.0}\r
                {"mixed": "1", "at": "2026-01-31T23:00:00-08:00"}
                """, ReadOptions.defaults());
        Table expected = Table.builder()
                .column("ref", ColumnType.TEXT)
                .column("net", ColumnType.NUMBER)
                .column("paid", ColumnType.BOOLEAN)
                .column("day", ColumnType.DATE)
                .column("fee", ColumnType.TEXT)
                .column("mixed", ColumnType.TEXT)
                .column("at", ColumnType.TIMESTAMP_TZ)
                .row(
                        "007",
                        new BigDecimal("12345678901234567890.10"),
                        true,
                        LocalDate.of(2026, 1, 31),
                        "{\"a\":[null],\"z\":1.5}",
                        null,
                        null)
                .row("", 100, null, null, null, "1", null)
                .row(null, null, null, null, null, "\"1\"", Instant.parse("2026-02-01T07:00:00Z"))
                .build();
        assertThat(read.table()).isEqualTo(expected);
        assertThat(read.table().origin(1).orElseThrow().toString()).endsWith("3");
        assertThat(read.notices()).singleElement().asString().contains("\"mixed\" holds values of several kinds");
    }

    @Test
    void optionsGiveAStringAnotherType() {
        Table table = load(
                        "{\"net\": \"12.50\", \"day\": \"31.01.2026\", \"no\": 7}\n{\"net\": 1.125}",
                        ReadOptions.defaults()
                                .columnType("net", ColumnType.NUMBER)
                                .columnType("day", ColumnType.DATE)
                                .columnType("no", ColumnType.TEXT))
                .table();
        assertThat(table.sum("net")).isEqualByComparingTo("13.625");
        assertThat(List.of(table.value(0, "day"), table.value(0, "no")))
                .containsExactly(LocalDate.of(2026, 1, 31), "7");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1.5                        | 20                 | NUMBER 1.5 null 20.0
            1.250                      | 2.500              | NUMBER 1.250 null 2.500
            1.5                        | -0.0               | NUMBER 1.5 null 0.0
            1                          | 2E1                | NUMBER 1 null 20
            "2026-01-31"               | "2024-02-29"       | DATE 2026-01-31 null 2024-02-29
            "2026-01-31"               | "2026-02-29"       | TEXT 2026-01-31 null 2026-02-29
            "2026-01-31"               | ""                 | `TEXT 2026-01-31 null `
            "2026-01-31"               | "2026-01-31 10:00" | TIMESTAMP_NTZ 2026-01-31T00:00:00 null 2026-01-31T10:00:00
            "2026-01-31T10:00Z"        | "1969-12-31T23:59Z"| TIMESTAMP_TZ 2026-01-31T10:00:00Z null 1969-12-31T23:59:00Z
            "2026/01/31"               | "2026/01/30"       | TEXT 2026/01/31 null 2026/01/30
            """)
    void allValuesOfAKeyDecideItsType(String first, String last, String expected) {
        Table table = load("{\"v\": " + first + "}\n{}\n{\"v\": " + last + "}", ReadOptions.defaults())
                .table();
        assertThat(FileFixture.shown(table, "v")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"a": 1}~{"a": 2               | row 2: it cannot be read as JSON
            {"a": 1}~{a: 2}                | row 2: it cannot be read as JSON
            {"a": 1, "a": 2}               | the key "a" twice
            {"a": {"b": 1, "b": 2}}        | the key "b" twice
            {"a": 1}~[2]                   | row 2: it is JSON, but not one object on each line
            {"a": 1} {"a": 2}              | not one object on each line
            // exported~{"a": 1}           | not one object on each line
            {"a": 1e999999999}             | 400 digits
            {}                             | have no keys
            {"": 1}                        | an empty key
            """)
    void badLinesAreRefusedWithTheirPlace(String lines, String message) {
        assertThatThrownBy(() -> load(lines.replace('~', '\n'), ReadOptions.defaults()))
                .isInstanceOf(TieoutException.class)
                .hasMessageStartingWith("events.jsonl")
                .hasMessageContaining(message);
    }
}
