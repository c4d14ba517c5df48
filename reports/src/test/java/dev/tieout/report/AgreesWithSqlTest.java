package dev.tieout.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.query.QuerySpec;
import dev.tieout.source.Source;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class AgreesWithSqlTest {
    private static final Figure[] FIGURES = {Figure.sum("V"), Figure.count(), Figure.count("V"), Figure.average("V")};
    private static final List<String> CELLS = List.of(
            "SUM(CASE WHEN ? THEN V END)",
            "COUNT(CASE WHEN ? THEN 1 END)",
            "COUNT(CASE WHEN ? THEN V END)",
            "AVG(CASE WHEN ? THEN V END)");

    @Property(seed = "8", tries = 25)
    void groupingAndPivotGiveWhatSqlGives(@ForAll long seed) {
        Random random = new Random(seed);
        Table table = randomTable(random);
        List<String> keys = List.<List<String>>of(List.of(), List.of("A"), List.of("D", "A"))
                .get(random.nextInt(3));
        Groups groups = Report.of(table).groupBy(keys.toArray(String[]::new));
        try (EmbeddedSource source = EmbeddedSource.builder().table("T", table).build()) {
            List<String> all = List.of("TRUE");
            assertAgrees(groups.show(FIGURES), keys, all, source);
            Stream<String> columns =
                    Samples.lines(QuerySpec.parse("SELECT DISTINCT B FROM T ORDER BY B NULLS LAST")
                                    .run(source))
                            .stream()
                            .map(b -> b.isEmpty() ? "B IS NULL" : "B = " + b);
            assertAgrees(
                    groups.pivot("B").show(FIGURES),
                    keys,
                    Stream.concat(columns, all.stream()).toList(),
                    source);
        }
    }

    private static void assertAgrees(Report report, List<String> keys, List<String> conditions, Source source) {
        assertThat(Samples.lines(report.table())).isEqualTo(sql(keys, conditions, source));
        assertThat(Samples.lines(report.totals().orElseThrow())).isEqualTo(sql(List.of(), conditions, source));
    }

    private static List<String> sql(List<String> keys, List<String> conditions, Source source) {
        List<String> items = new ArrayList<>(keys);
        conditions.forEach(
                condition -> CELLS.forEach(cell -> items.add(cell.replace("?", condition) + " AS F" + items.size())));
        String by = String.join(", ", keys);
        return Samples.lines(QuerySpec.parse("SELECT " + String.join(", ", items) + " FROM T"
                        + (keys.isEmpty() ? "" : " GROUP BY " + by + " ORDER BY " + by))
                .run(source));
    }

    private static Table randomTable(Random random) {
        Table.Builder table = Table.builder()
                .column("A", ColumnType.TEXT)
                .column("B", ColumnType.NUMBER)
                .column("D", ColumnType.DATE)
                .column("V", ColumnType.NUMBER);
        int bits = List.of(10, 62, 75).get(random.nextInt(3));
        int scale = random.nextInt(5);
        for (int row = random.nextInt(5) == 0 ? 0 : random.nextInt(200); row > 0; row--) {
            table.row(Stream.of(
                            List.of("a", "A", "é", "発", "😀").get(random.nextInt(5)),
                            random.nextInt(-1, 3),
                            LocalDate.ofEpochDay(random.nextInt(4)),
                            new BigDecimal(new BigInteger(bits, random), scale)
                                    .multiply(BigDecimal.valueOf(random.nextInt(3) == 0 ? -1 : 1)))
                    .map(value -> random.nextInt(6) == 0 ? null : value)
                    .toArray());
        }
        return table.build();
    }
}
