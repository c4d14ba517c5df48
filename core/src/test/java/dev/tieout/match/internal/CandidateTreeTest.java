package dev.tieout.match.internal;

import static dev.tieout.table.Samples.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.match.Tolerance;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A tree that is split or pruned badly still finds the right rows, so these tests look at its shape and count its work. */
class CandidateTreeTest {
    private static Dimension dimension(int rows, IntFunction<Object> value, Tolerance tolerance) {
        Column values = column(IntStream.range(0, rows).mapToObj(value).toArray());
        return new Dimension(
                Aligned.sameType(values, values), Window.of(tolerance, (WordColumn) values, ZoneOffset.UTC), false);
    }

    @ParameterizedTest
    @CsvSource({"0, 100, 190, 10", "1E+30, 100, 190, 10", "0, -190, -100, 10", "0, -9E+18, 9E+18, 2E+18"})
    void anAxisMeasuresDistancesInTolerances(BigDecimal offset, BigDecimal from, BigDecimal to, double expected) {
        Axis axis = dimension(2, row -> offset.add(row == 0 ? from : to), Tolerance.amount(4))
                .axis(Job.start());

        assertThat(axis.tolerancesBetween(axis.positions[0], axis.positions[1])).isEqualTo(expected);
    }

    /** Rows count up on the first axis, and are scattered on the second. */
    @ParameterizedTest
    @CsvSource({
        "true, 1, 50, 0, 0",
        "true, 50, 1, 0, 1",
        "true, 1, 1, 1, 0",
        "true, 900, 500, 1, 0",
        "false, 50, 1, 0, 0",
        "false, 1, 50, 1, 1",
        "false, 1, 1, 2, 0"
    })
    void aSliceIsPartedAlongTheAxisThatSpansMostTolerances(
            boolean ranked, int firstLimit, int secondLimit, int depth, int expectedAxis) {
        int rows = 101;
        List<Dimension> dimensions = List.of(
                dimension(rows, row -> 37 * row % rows, Tolerance.amount(firstLimit)),
                dimension(rows, row -> 53 * row % rows / 2, Tolerance.amount(secondLimit)));
        SearchSpace space =
                new Candidates(List.of(), dimensions, ranked, rows, rows).index(Integer::compare, Job.start());

        int middle = new TreeSplitter(space).split(rows, 2 * rows, depth) - rows;

        long[] positions = Arrays.stream(space.buckets.items, rows, 2 * rows)
                .mapToLong(item -> space.axes[expectedAxis].positions[item])
                .toArray();
        assertThat(Arrays.stream(positions, 0, middle).max().orElseThrow())
                .isLessThan(Arrays.stream(positions, middle, rows).min().orElseThrow());
    }

    private static final int ROWS = 1000;

    private static Dimension scattered(int seed, int spread, int shift, int limit) {
        Random random = new Random(seed);
        Column left = column(random.ints(ROWS, 0, spread).boxed().toArray());
        Column right = column(random.ints(ROWS, shift, shift + spread).boxed().toArray());
        return new Dimension(
                Aligned.sameType(left, right),
                Window.of(Tolerance.amount(limit), (WordColumn) left, ZoneOffset.UTC),
                false);
    }

    /** Trying every pair would take 1,000 steps for each row. The limits are a few percent above what it takes. */
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "narrow windows, false, 1000000, 0, 500, 30, 3, 1300",
        "wide windows, false, 1000000, 0, 9000000, 30, 30, 4200",
        "the second axis decides, false, 1000, 0, 9000, 1000000, 900, 2050",
        "many ties, false, 3, 0, 9, 4, 9, 11000",
        "all rows alike, false, 1, 1, 9, 1, 9, 2100",
        "one side beyond the other, false, 1000000, 1000000, 9000000, 30, 30, 3150",
        "nothing in reach, false, 1000, 9000, 1, 30, 30, 1050",
        "sole candidates in narrow windows, true, 1000000, 0, 500, 30, 9, 19500",
        "sole candidates in wide windows, true, 1000000, 0, 90000, 30, 30, 11900"
    })
    void aSearchEntersFewNodes(
            String shape,
            boolean unique,
            int spread,
            int shift,
            int limit,
            int secondSpread,
            int secondLimit,
            int mostSteps) {
        List<Dimension> dimensions =
                List.of(scattered(1, spread, shift, limit), scattered(2, secondSpread, 0, secondLimit));
        int[] partners = Rows.filled(2 * ROWS, -1);
        AtomicLong steps = new AtomicLong();

        new Candidates(List.of(), dimensions, true, ROWS, ROWS)
                .index(Integer::compare, Job.start())
                .forEachKey(() -> (left, right) -> {
                    (unique ? new UniquePairs(partners) : new ClosestPairs(partners)).run(left, right);
                    steps.set(left.search.steps() + right.search.steps());
                });

        assertThat(steps.get()).as(shape).isGreaterThanOrEqualTo(ROWS).isLessThanOrEqualTo(mostSteps);
    }

    @Test
    void aLongSearchOfOneKeyCanBeCancelled() {
        SearchSpace space = new Candidates(List.of(), List.of(scattered(1, 1000, 0, 9000)), true, ROWS, ROWS)
                .index(Integer::compare, Job.start());

        assertThatThrownBy(() -> space.forEachKey(() -> (left, right) -> {
                    Thread.currentThread().interrupt();
                    IntStream.range(0, 100_000).forEach(search -> right.search.best(0));
                }))
                .hasFieldOrPropertyWithValue("code", Code.CANCELLED);
        assertThat(Thread.interrupted()).isTrue();
    }
}
