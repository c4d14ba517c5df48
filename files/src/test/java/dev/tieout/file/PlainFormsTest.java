package dev.tieout.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.table.ColumnType;
import dev.tieout.table.RunOptions;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.WordBuilder;
import dev.tieout.table.internal.column.WordColumn;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Cells in a machine's spelling go between bytes and longs directly, and nobody may be able to tell. */
class PlainFormsTest {
    private static final List<String> DAYS = List.of(
            "uuuu-MM-dd",
            "uuuu/MM/dd",
            "uuuu.MM.dd",
            "dd.MM.uuuu",
            "dd/MM/uuuu",
            "dd-MM-uuuu",
            "MM/dd/uuuu",
            "MM.dd.uuuu");
    private static final List<String> TIMES = List.of(
            "",
            "",
            "",
            " HH:mm",
            "'T'HH:mm:ss",
            " HH:mm:ss.SSS",
            "'T'HH:mm:ss.SSSSSS",
            "'T'HH:mm:ss.SSS'Z'",
            " HH:mm'Z'");
    private static final ReadOptions PLAIN =
            ReadOptions.defaults().separator('|').headerRow(1).footerRows(0);
    private static final List<ReadOptions> OPTIONS = List.of(
            PLAIN.decimalMark('.'),
            PLAIN.decimalMark(','),
            PLAIN.dateFormat("MM/dd/yyyy"),
            PLAIN.dateFormat("yyyy/dd/MM"),
            PLAIN.columnType("v", ColumnType.NUMBER),
            PLAIN.columnType("v", ColumnType.DATE),
            PLAIN.columnType("v", ColumnType.TIMESTAMP_NTZ),
            PLAIN.columnType("v", ColumnType.TIMESTAMP_TZ));

    /** A space after a cell means nothing, but keeps its column from being plain. */
    @Property(tries = 3000, seed = "25")
    void plainCellsReadAsAnyOthersDo(@ForAll long seed) {
        Random random = new Random(seed);
        Supplier<String> kind = random.nextInt(3) == 0 ? numbers(random) : dates(random);
        List<String> cells = Stream.generate(() -> random.nextInt(8) == 0 ? "" : slipped(kind.get(), random))
                .limit(random.nextInt(1, 6))
                .toList();
        ReadOptions options = random.nextBoolean() ? PLAIN : OPTIONS.get(random.nextInt(OPTIONS.size()));

        assertThat(outcome(cells, "", options)).as("%s", cells).isEqualTo(outcome(cells, " ", options));
    }

    @Property(tries = 1000, seed = "25")
    void valuesAreWrittenAsTablesShowThem(@ForAll long seed) {
        Random random = new Random(seed);
        ColumnType type = List.of(ColumnType.NUMBER, ColumnType.DATE, ColumnType.TIMESTAMP_NTZ, ColumnType.TIMESTAMP_TZ)
                .get(random.nextInt(4));
        int scale =
                type == ColumnType.NUMBER ? random.nextInt(22) : type == ColumnType.DATE ? 0 : 3 * random.nextInt(4);
        int fewestShifts = type == ColumnType.NUMBER || scale > 0 ? 0 : type == ColumnType.DATE ? 38 : 20;
        long[] values = new long[20];
        Arrays.setAll(values, i -> {
            long value = random.nextLong() >> random.nextInt(fewestShifts, Long.SIZE);
            return value - value % WordBuilder.powerOfTen(random.nextInt(10));
        });
        Column column = new WordColumn(type, scale, values, values.length, new BitSet());
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        TableFile.writeCsv(new ColumnTable(List.of("v"), List.of(column)), out);

        assertThat(out.toString(UTF_8).lines().skip(1))
                .containsExactlyElementsOf(
                        IntStream.range(0, values.length).mapToObj(column::text).toList());
    }

    private static Supplier<String> numbers(Random random) {
        char usual = random.nextBoolean() ? '.' : ',';
        int places = random.nextInt(5);
        return () -> BigDecimal.valueOf(
                        random.nextLong() >> random.nextInt(random.nextInt(4) == 0 ? 0 : 40, Long.SIZE),
                        random.nextInt(3) == 0 ? random.nextInt(5) : places)
                .toPlainString()
                .replace('.', random.nextInt(15) == 0 ? ',' : usual);
    }

    private static Supplier<String> dates(Random random) {
        DateTimeFormatter form = DateTimeFormatter.ofPattern(
                DAYS.get(random.nextInt(DAYS.size())) + TIMES.get(random.nextInt(TIMES.size())), Locale.ROOT);
        int unit = (int) WordBuilder.powerOfTen(3 * random.nextInt(1, 4));
        return () -> form.format(LocalDate.of(random.nextInt(5) == 0 ? random.nextInt(10_000) : 2024, 1, 1)
                .plusDays(random.nextInt(365))
                .atStartOfDay()
                .plusSeconds(random.nextInt(4) == 0 ? 0 : random.nextInt(86_400))
                .plusNanos(random.nextInt(1_000_000_000 / unit) * (long) unit));
    }

    /** Now and then gets one character wrong. */
    private static String slipped(String cell, Random random) {
        StringBuilder text = new StringBuilder(cell);
        if (random.nextInt(10) == 0) {
            text.setCharAt(random.nextInt(cell.length()), "0123469:/-.,é".charAt(random.nextInt(13)));
        }
        return text.toString();
    }

    private static String outcome(List<String> cells, String suffix, ReadOptions options) {
        String text = cells.stream()
                .map(cell -> "a|" + (cell.isEmpty() ? "" : cell + suffix) + "\n")
                .collect(Collectors.joining("", "k|v\n", ""));
        try {
            ReadResult read = TableFile.load(
                    new ByteArrayInputStream(text.getBytes(UTF_8)), "in.csv", options, RunOptions.defaults());
            Column column = ColumnTable.of(read.table()).column("v");
            return (column instanceof WordColumn words ? words.scale() : "") + " " + column.type() + read.notices()
                    + IntStream.range(0, column.size())
                            .mapToObj(row -> String.valueOf(column.text(row)).strip())
                            .toList();
        } catch (TieoutException e) {
            return e.code() + " " + e.getMessage();
        }
    }
}
