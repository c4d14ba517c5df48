package dev.tieout.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Grouping;
import dev.tieout.table.internal.column.RowOrder;
import dev.tieout.table.internal.job.Job;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TableTest {
    private enum Kind {
        SALE
    }

    private record Entry(
            String ref, BigDecimal amount, int count, Kind kind, LocalDate day, float rate, boolean paid) {}

    private static final Table BANK = Table.builder()
            .column("Text", ColumnType.TEXT)
            .column("Credit", ColumnType.NUMBER)
            .column("Debit", ColumnType.NUMBER)
            .row("Paid INV-17, thanks", new BigDecimal("10.5"), null)
            .row("Fee", null, new BigDecimal("0.25"))
            .row(null, null, null)
            .build();

    @Test
    void everyTypeReadsBackExactly() {
        List<Object> values = List.of(
                "Grüße 😀",
                new BigDecimal("-99999999999999999999999999999999999999.01"),
                1e-300,
                LocalDate.of(1500, 2, 28),
                LocalDateTime.parse("2025-03-09T02:30:00.000000001"),
                Instant.parse("0001-01-01T00:00:00.000000001Z"),
                true);
        Table.Builder builder = Table.builder();
        Arrays.stream(ColumnType.values()).forEach(type -> builder.column(type.name(), type));
        Table table =
                builder.row(values.toArray()).row(new Object[values.size()]).build();
        assertThat(table.columnNames().stream().map(name -> table.value(0, name)))
                .containsExactlyElementsOf(values);
        assertThat(table.columnNames()).allMatch(name -> table.value(1, name) == null);
    }

    @Property(tries = 200, seed = "8")
    void numbersOfAnyWidthAndScaleKeepTheirValueOrderAndTotal(@ForAll long seed) {
        Random random = new Random(seed);
        int bits = List.of(8, 62, 64, 130).get(random.nextInt(4));
        int scales = 1 + random.nextInt(2) * random.nextInt(20);
        List<BigDecimal> numbers = Stream.generate(() -> new BigDecimal(
                        new BigInteger(bits, random).subtract(BigInteger.ONE.shiftLeft(bits - 1)),
                        random.nextInt(scales)))
                .limit(150)
                .toList();
        ColumnTable table = new ColumnTable(List.of("N"), List.of(Column.of(ColumnType.NUMBER, numbers)));
        Table sorted = table.take(RowOrder.ascending(table.columns()).sorted(numbers.size()));
        assertThat(IntStream.range(0, numbers.size())
                        .mapToObj(row -> sorted.row(row).number("N")))
                .usingElementComparator(BigDecimal::compareTo)
                .containsExactlyElementsOf(numbers.stream().sorted().toList());
        assertThat(table.sum("N")).isEqualByComparingTo(numbers.stream().reduce(BigDecimal.ZERO, BigDecimal::add));
    }

    @Property(tries = 20, seed = "9")
    void textsSortAndGroupByCodePoint(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> pieces = List.of("a", "\0", "\uFFFD", "😀", "1234567");
        List<String> texts = Stream.generate(() -> random.nextInt(9) == 0
                        ? null
                        : random.ints(random.nextInt(5), 0, pieces.size())
                                .mapToObj(pieces::get)
                                .collect(Collectors.joining()))
                .limit(1500)
                .toList();
        Column column = Column.of(ColumnType.TEXT, texts);
        Comparator<String> order = Comparator.nullsLast((a, b) ->
                Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray()));
        Map<String, Integer> firstRows = new HashMap<>();
        BitSet descending = BitSet.valueOf(new long[] {seed & 1});
        assertThat(new RowOrder(List.of(column), descending).sorted(texts.size()))
                .isEqualTo(IntStream.range(0, texts.size())
                        .boxed()
                        .sorted(Comparator.comparing(texts::get, descending.get(0) ? order.reversed() : order))
                        .mapToInt(row -> row)
                        .toArray());
        assertThat(Grouping.leaders(List.of(column), texts.size(), Job.start()))
                .isEqualTo(IntStream.range(0, texts.size())
                        .map(row -> firstRows.computeIfAbsent(texts.get(row), text -> row))
                        .toArray());
    }

    @Test
    void textsOfOneLengthGroupLikeAnyOthers() {
        for (List<String> texts : List.of(
                List.of("ab", "cd", "ab", "cd"),
                List.of("ab", "c", "abc", "ab"),
                List.of("", "", ""),
                List.of("x".repeat(20), "x".repeat(19) + "y", "x".repeat(20)))) {
            assertThat(Grouping.leaders(List.of(Column.of(ColumnType.TEXT, texts)), texts.size(), Job.start()))
                    .isEqualTo(texts.stream().mapToInt(texts::indexOf).toArray());
        }
    }

    @Test
    void extremesKeepTheirValues() {
        LocalDateTime last = LocalDateTime.MAX.withNano(250_000_000);

        assertThat(Samples.table("T", last).value(0, "T")).isEqualTo(last);
        assertThat(Samples.table("F", -0.0)).isEqualTo(Samples.table("F", 0.0));
        for (long[] pair : new long[][] {
            {Long.MAX_VALUE, 1}, {1, Long.MAX_VALUE}, {Long.MIN_VALUE, -1}, {Long.MIN_VALUE, Long.MIN_VALUE}
        }) {
            assertThat(Samples.table("N", pair[0], pair[1]).sum("N"))
                    .isEqualTo(BigDecimal.valueOf(pair[0]).add(BigDecimal.valueOf(pair[1])));
        }
    }

    @Test
    void textIsExtractedFromEveryBlockOfRows() {
        Table table = Samples.table(
                        "N", IntStream.rangeClosed(0, Job.BLOCK).boxed().toArray())
                .withExtracted("Last", "N", "\\d$");

        assertThat(IntStream.rangeClosed(0, Job.BLOCK))
                .allMatch(row -> table.value(row, "Last").equals("" + row % 10));
    }

    @Test
    void aRowReadsItsCellsByType() {
        Table table = Samples.table("Ref Amount Day", "A", 5, LocalDate.EPOCH, null, null, null);

        assertThat(table.row(0)).hasToString("{Ref=A, Amount=5, Day=1970-01-01}");
        assertThat(List.of(table.row(0).value("Ref"), table.row(0).date("Day"))).containsExactly("A", LocalDate.EPOCH);
        assertThat(table.row(1).number("Ref")).isNull();
        assertThatThrownBy(() -> table.row(0).number("Ref")).hasMessage("Column \"Ref\" is TEXT, not NUMBER.");
        assertThatThrownBy(() -> table.row(-1)).hasMessageStartingWith("There is no row -1.");
    }

    @Test
    void tablesAreEqualByNamesTypesAndValues() {
        Table table = Samples.table("A B", 1, 2, 3, 4);

        assertThat(Samples.table("A B", new BigDecimal("1.00"), 2, 3, 4))
                .isEqualTo(table)
                .hasSameHashCodeAs(table);
        assertThat(List.of(
                        Samples.table("A C", 1, 2, 3, 4),
                        Samples.table("A B", 1, 2, 3, 5),
                        Samples.table("A B", 1, 2.0, 3, 4.0),
                        table.head(1)))
                .noneMatch(table::equals);
        assertThat(table.head(3)).isEqualTo(table);
        assertThatThrownBy(() -> table.head(-1)).hasMessage("A number of rows cannot be negative.");
    }

    @Test
    void aTableThatCannotBeMadeIsRefused() {
        record Timed(Duration length) {}
        Table.Builder started = Table.builder().column("A", ColumnType.TEXT).row((Object[]) null);

        assertThat(started).hasToString("Table.Builder[A; 1 row]");
        assertThatThrownBy(() -> started.column("B", ColumnType.TEXT))
                .hasMessage("Add every column before the first row.");
        assertThatThrownBy(() -> Table.ofRecords(List.of(new Progress("", 0, 0), new Progress("\uD83D", 0, 0))))
                .hasMessageStartingWith("Row 2:");
        assertThatThrownBy(() -> Table.ofRecords(List.of())).hasMessageContaining("Table.ofRecords(type, list)");
        assertThatThrownBy(() -> Table.ofRecords(List.of(new Timed(Duration.ZERO))))
                .hasMessage("No column type holds Timed.length, which is a " + Duration.class.getName() + ".");
        assertThatThrownBy(() -> Table.ofRecords(List.of(new Timed(null), new Progress("", 0, 0))))
                .hasMessage("Every record must be a Timed.");
    }

    @Test
    void recordsBecomeColumns() {
        Table table = Table.ofRecords(
                List.of(new Entry("A-1", new BigDecimal("10.50"), 2, Kind.SALE, LocalDate.of(2026, 1, 2), 0.1f, true)));
        assertThat(table).hasToString("""
                ref  amount  count  kind  day         rate  paid
                ---  ------  -----  ----  ----------  ----  ----
                A-1   10.50      2  SALE  2026-01-02   0.1  true""");
        assertThat(Table.ofRecords(Entry.class, List.of()))
                .isEqualTo(table.head(0))
                .isNotEqualTo(table);
    }

    @Test
    void aNameResolvesExactlyThenInAnyCase() {
        Table table = Table.builder()
                .column("Ref", ColumnType.TEXT)
                .column("REF", ColumnType.TEXT)
                .column("Amount", ColumnType.NUMBER)
                .row("a", "b", 1)
                .build();
        assertThat(table.value(0, "REF")).isEqualTo("b");
        assertThat(table.select("amount").columnNames()).containsExactly("Amount");
        assertThatThrownBy(() -> table.value(0, "ref")).hasMessageStartingWith("The table has no column \"ref\".");
        assertThatThrownBy(() -> table.value(0, "Amont"))
                .hasMessage("The table has no column \"Amont\". It has Ref, REF, Amount. Did you mean \"Amount\"?");
        assertThatThrownBy(() -> table.row(1)).hasMessage("There is no row 1. Rows count from 0, and the table has 1.");
    }

    @Test
    void aRefusedRowLeavesNoTrace() {
        Table.Builder builder = Table.builder().column("Ref", ColumnType.TEXT).column("Amount", ColumnType.NUMBER);
        assertThatThrownBy(() -> builder.row("a", 0.1))
                .hasMessage("Row 1: column \"Amount\" is NUMBER, but 0.1 is a Double. Write new BigDecimal(\"0.1\").");
        assertThatThrownBy(() -> builder.row("a")).hasMessage("Row 1 has 1 value, but the columns are Ref, Amount.");
        assertThatThrownBy(() -> builder.row("\uD83D", 1)).hasMessageContaining("not valid Unicode");
        assertThatThrownBy(() -> builder.row("a", new BigDecimal("1E+999999"))).hasMessageContaining("400 digits");
        Table first = builder.row("b", 1).build();
        assertThat(builder.row(null, new BigDecimal("0.5")).build().sum("Amount"))
                .isEqualByComparingTo("1.5");
        assertThat(first).hasToString("Ref  Amount\n---  ------\nb         1");
    }

    @Test
    void columnsAreDerived() {
        Table table = BANK.withCreditMinusDebit("Net", "Credit", "Debit")
                .withExtracted("Number", "Text", "INV-(\\d+)")
                .withExtracted("Word", "Text", "\\w+")
                .withColumn(
                        "Length",
                        ColumnType.NUMBER,
                        row -> row.text("Text") == null
                                ? null
                                : row.text("Text").length());
        assertThat(table.select("Net", "Number", "Word", "Length"))
                .isEqualTo(Table.builder()
                        .column("Net", ColumnType.NUMBER)
                        .column("Number", ColumnType.TEXT)
                        .column("Word", ColumnType.TEXT)
                        .column("Length", ColumnType.NUMBER)
                        .row(new BigDecimal("10.5"), "17", "Paid", 19)
                        .row(new BigDecimal("-0.25"), null, "Fee", 3)
                        .row(null, null, null, null)
                        .build());
        assertThatThrownBy(() -> BANK.withCreditMinusDebit("Net", "Text", "Debit"))
                .hasMessageStartingWith("Column \"Text\" is TEXT, but only numbers can be added up.");
        assertThatThrownBy(() -> BANK.withExtracted("Text", "Text", "x"))
                .hasMessage("Two columns are named \"Text\". Give each its own name.");
    }

    @Test
    void aRegularExpressionCannotRunAway() {
        Table table = Table.builder()
                .column("T", ColumnType.TEXT)
                .row("a".repeat(20_000) + "!")
                .build();
        assertThat(table.withExtracted("X", "T", "^(a+)+$").value(0, "X")).isNull();
        assertThat(table.head(0).withExtracted("X", "T", "((a){10}){2,100}").rowCount())
                .isZero();
        assertThatThrownBy(() -> table.withExtracted("X", "T", "((a{999}){999}){999}"))
                .hasMessageContaining("larger than the limit of 20,000");
        assertThatThrownBy(() -> table.withExtracted("X", "T", "(a)\\1")).hasMessageContaining("Back-references");
    }
}
