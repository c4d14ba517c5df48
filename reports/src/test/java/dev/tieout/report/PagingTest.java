package dev.tieout.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.filter.Field;
import dev.tieout.table.ColumnType;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PagingTest {
    /** Early pages of a long report are picked without a sort, and by several threads. */
    @Property(tries = 20, seed = "1")
    void pagesInAnyOrderAreThoseOfAStableSort(@ForAll long seed) {
        Random random = new Random(seed);
        int[] amounts =
                random.ints(random.nextInt(30_000), 0, 1 + random.nextInt(5000)).toArray();
        int least = random.nextInt(3) * random.nextInt(100);
        Table.Builder table = Table.builder().column("Row", ColumnType.NUMBER).column("Amount", ColumnType.NUMBER);
        IntStream.range(0, amounts.length).forEach(row -> table.row(row, amounts[row]));
        List<Integer> expected = IntStream.range(0, amounts.length)
                .filter(row -> amounts[row] >= least)
                .boxed()
                .sorted(Comparator.comparingInt(row -> -amounts[row]))
                .toList();

        Report sorted = Report.of(table.build())
                .using(RunOptions.defaults().withThreads(1 + random.nextInt(4)))
                .filter(Field.of("Amount").isAtLeast(least))
                .sortBy(Sort.descending("Amount"));

        for (int page : new int[] {2, 1, 9, 3, 400, 5000}) {
            assertThat(rows(sorted.page(page, 10)))
                    .isEqualTo(
                            expected.stream().skip(10L * (page - 1)).limit(10).toList());
        }
        assertThat(rows(sorted)).isEqualTo(expected);
    }

    private static List<Integer> rows(Report report) {
        return report.table().rows().stream()
                .map(row -> row.number("Row").intValue())
                .toList();
    }
}
