package dev.tieout.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.tieout.match.Condition;
import dev.tieout.match.Ignore;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Tolerance;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.RowOrder;
import dev.tieout.table.internal.rows.Rows;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Inputs that are unlike the usual ones in one way each. */
final class Shapes {
    /**
     * An input and its spec.
     *
     * @param cells the cells that a row has in the spec's columns, where 16 bytes of text count as one
     */
    record Shape(String name, Function<Invoices, Invoices> data, MatchSpec spec, int cells) {}

    private static final String KEY = "Key";
    private static final MatchSpec BY_KEY = MatchSpec.on(KEY).and("GrossAmount");
    private static final BigDecimal WIDE = new BigDecimal("1E+35");

    private static final BigDecimal LESS_FEE = new BigDecimal("0.9861");

    private Shapes() {}

    static List<Shape> all() {
        Tolerance onePercent = Tolerance.within(1);
        return List.of(
                new Shape("plain", Function.identity(), Invoices.EXACT, 2),
                new Shape(
                        "50 columns",
                        invoices -> invoices.map(Shapes::fiftyColumns),
                        MatchSpec.on(IntStream.range(0, 50)
                                .mapToObj(i -> new Condition("C" + i, "C" + i, Tolerance.exact()))
                                .toList()),
                        50),
                new Shape("keys of 128 bytes", keyed(number -> number.repeat(8)), BY_KEY, 9),
                new Shape("Unicode keys", keyed(number -> "発注書Ω№" + number), BY_KEY, 3),
                new Shape(
                        "normalised keys, none spelled alike",
                        invoices -> new Invoices(
                                withKey(invoices.left(), number -> number),
                                withKey(
                                        invoices.right(),
                                        number ->
                                                number.toLowerCase(Locale.ROOT).replace("/", " - "))),
                        MatchSpec.on(KEY, Tolerance.ignoring(Ignore.CASE, Ignore.SPACES, Ignore.PUNCTUATION))
                                .and("GrossAmount"),
                        2),
                new Shape(
                        "38-digit amounts",
                        invoices -> invoices.map(table ->
                                table.withColumn(KEY, ColumnType.NUMBER, row -> WIDE.add(row.number("GrossAmount")))),
                        MatchSpec.on("InvoiceNumber").and(KEY, Tolerance.amount("1")),
                        2),
                new Shape("half the keys NULL", keyed(number -> number.hashCode() % 2 == 0 ? null : number), BY_KEY, 2),
                new Shape(
                        "nothing matches",
                        invoices -> new Invoices(
                                withKey(invoices.left(), number -> number),
                                withKey(invoices.right(), number -> "X" + number)),
                        MatchSpec.on(KEY).and("GrossAmount", onePercent),
                        2),
                new Shape(
                        "every row identical",
                        invoices -> invoices.map(table -> table.take(new int[table.rowCount()])),
                        Invoices.EXACT,
                        2),
                new Shape(
                        "sorted input",
                        invoices -> invoices.map(table ->
                                table.take(RowOrder.ascending(table.columns()).sorted(table.rowCount()))),
                        Invoices.EXACT,
                        2),
                new Shape(
                        "one amount, dates spread out",
                        invoices -> invoices.map(table -> table.withColumn(KEY, ColumnType.NUMBER, row -> 40)),
                        MatchSpec.on(KEY, onePercent).and("InvoiceDate", Tolerance.days(3)),
                        2),
                new Shape(
                        "three tolerances and no key",
                        invoices -> invoices.map(table -> table.withColumn(
                                KEY,
                                ColumnType.NUMBER,
                                row -> Math.floorMod(
                                        requireNonNull(row.text("Customer")).hashCode(), 1000))),
                        MatchSpec.on("GrossAmount", onePercent)
                                .and("InvoiceDate", Tolerance.days(3))
                                .and(KEY, Tolerance.amount("5")),
                        3),
                new Shape(
                        "every amount a cent off",
                        invoices -> new Invoices(
                                invoices.left().withColumn(KEY, ColumnType.NUMBER, row -> row.number("GrossAmount")),
                                invoices.right()
                                        .withColumn(
                                                KEY,
                                                ColumnType.NUMBER,
                                                row -> new BigDecimal("0.01").add(row.number("GrossAmount")))),
                        MatchSpec.on("InvoiceNumber").and(KEY, onePercent),
                        2),
                new Shape(
                        "no key and no exact partner",
                        Function.identity(),
                        MatchSpec.on("GrossAmount", Tolerance.percent(50)).and("InvoiceDate", Tolerance.days(1, 2)),
                        2),
                new Shape(
                        "no key, and a fee off every amount",
                        invoices -> new Invoices(
                                invoices.left().withColumn(KEY, ColumnType.NUMBER, row -> row.number("GrossAmount")),
                                invoices.right()
                                        .withColumn(
                                                KEY,
                                                ColumnType.NUMBER,
                                                row -> LESS_FEE.multiply(row.number("GrossAmount")))),
                        MatchSpec.on(KEY, Tolerance.percent(3)).and("InvoiceDate", Tolerance.days(3)),
                        2));
    }

    private static Function<Invoices, Invoices> keyed(Function<String, @Nullable String> key) {
        return invoices -> invoices.map(table -> withKey(table, key));
    }

    private static ColumnTable withKey(ColumnTable table, Function<String, @Nullable String> key) {
        return table.withColumn(KEY, ColumnType.TEXT, row -> key.apply(requireNonNull(row.text("InvoiceNumber"))));
    }

    private static Table fiftyColumns(ColumnTable table) {
        ColumnTable wide = table;
        for (int i = 0; i < 50; i++) {
            wide = wide.with("C" + i, table.column(i % 4).take(Rows.upTo(table.rowCount())));
        }
        return wide;
    }

    static void matching() throws Exception {
        Invoices large = Invoices.of(1_000_000, 10_000);
        Invoices small = Invoices.of(100_000, 1000);
        Results.header("Shape", "100k", "1M", "Growth", "Time for each cell, against plain");
        double plain = 0;
        for (Shape shape : all()) {
            Timing tenth = time(shape, shape.data.apply(small));
            Timing whole = time(shape, shape.data.apply(large));
            plain = plain == 0 ? whole.millis() / shape.cells : plain;
            Results.row(
                    shape.name,
                    tenth,
                    whole,
                    String.format(Locale.ROOT, "%.0fx", whole.over(tenth)),
                    Results.atMost(whole.millis() / shape.cells / plain, 5));
        }
    }

    private static Timing time(Shape shape, Invoices data) throws Exception {
        return Timing.of(() -> data.reconcile(shape.spec).overview().reconciled());
    }
}
