package dev.tieout.match.internal;

import static dev.tieout.table.Samples.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.match.Ignore;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Tolerance;
import dev.tieout.match.internal.Pairing.Matches;
import dev.tieout.table.Progress;
import dev.tieout.table.RunOptions;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the oracle does not see: numbering, budgets, progress and refusals. */
class PairingTest {
    private static final MatchSpec KEY = MatchSpec.on("K");

    @Test
    void matchesAreNumberedByPassAndThenBySource1sRows() {
        ColumnTable left = table("K A", "x", 7, "b", 1, "a", 2, "s", 1, "s", 2, "none", 0);
        ColumnTable right = table("K A", "a", 2, "s", 3, "b", 1, "y", 7);
        List<Progress> progress = new ArrayList<>();

        Matches matches = Pairing.match(
                left,
                right,
                KEY.and("A").then(KEY.andSums("A")).then(MatchSpec.on("A")),
                Job.start(RunOptions.defaults().withProgress(progress::add)));

        assertThat(rowsOfEach(matches, left))
                .containsExactly(
                        "left 2 with right 3", "left 3 with right 1", "left 4, 5 with right 2", "left 1 with right 4");
        assertThat(matches.lastMatchOfPass()).containsExactly(2, 3, 4);
        assertThat(progress)
                .isEqualTo(IntStream.rangeClosed(0, 3)
                        .mapToObj(done -> new Progress("Matching", done, 3))
                        .toList());
    }

    @Test
    void partnersAreNumberedThroughBothTables() {
        ColumnTable left = table("K", "a", "alone");
        ColumnTable right = table("K", "other", "a");
        int firstOfLeft = 0;
        int secondOfRight = 3;
        int none = -1;

        assertThat(Pairing.partners(left, right, KEY.passes().get(0), Job.start()))
                .containsExactly(secondOfRight, none, none, firstOfLeft);
    }

    @Test
    void aKeyThatRunsOutOfStepsMatchesNothingAndIsNamedByItsFirstRow() {
        ColumnTable left = table("K A", "big", 10, "small", 1, "BIG", 99, null, 10);
        ColumnTable right =
                table("K A", "big", 1, "big", 2, "big", 3, "big", 4, "small", 1, null, 1, null, 2, null, 3, null, 4);
        MatchSpec subsets = MatchSpec.on("K", Tolerance.ignoring(Ignore.CASE))
                .nullsMatch()
                .andSubsets("A", 4)
                .ignoringChance();

        Matches tight = Pairing.match(left, right, subsets.withBudget(3), Job.start());
        Matches ample = Pairing.match(left, right, subsets, Job.start());

        assertThat(tight.exhaustedKeys()).containsExactly("K = BIG", "K = NULL");
        assertThat(rowsOfEach(tight, left)).containsExactly("left 2 with right 5");
        assertThat(ample.exhaustedKeys()).isEmpty();
        assertThat(rowsOfEach(ample, left))
                .containsExactly("left 1 with right 1, 2, 3, 4", "left 2 with right 5", "left 4 with right 6, 7, 8, 9");
    }

    @Test
    void theFewestRowsWin() {
        ColumnTable parts = table("K A", "k", 1, "k", 2, "k", 7, "k", 4, "k", 6);

        assertThat(match(table("K A", "k", 10), parts, KEY.andSubsets("A", 3).ignoringChance()))
                .containsExactly("left 1 with right 4, 5");
    }

    @Test
    void aSearchWithAnEndlessBudgetStillStopsOnAnInterrupt() {
        BigDecimal[] even = IntStream.range(0, 200)
                .mapToObj(i -> BigDecimal.valueOf(2L * i))
                .toArray(BigDecimal[]::new);
        SubsetFinder finder = new SubsetFinder(even, Long.MAX_VALUE, Job.start());
        finder.useCandidates(Rows.upTo(even.length));
        Thread.currentThread().interrupt();

        assertThatThrownBy(() -> finder.findSmallest(BigDecimal.valueOf(801), BigDecimal.valueOf(801), 5, set -> true))
                .hasFieldOrPropertyWithValue("code", Code.CANCELLED);
        assertThat(Thread.interrupted()).isTrue();
    }

    /** Each row costs one step to list its candidate, and one to try it. */
    @ParameterizedTest
    @CsvSource({"4, true", "3, false"})
    void theBudgetIsInclusive(long steps, boolean suffices) {
        ColumnTable one = table("N A", 1, 5);

        assertThat(Pairing.match(
                                one,
                                one,
                                MatchSpec.on("N", Tolerance.amount(1))
                                        .andSubsets("A", 1)
                                        .withBudget(steps),
                                Job.start())
                        .exhaustedKeys())
                .isEqualTo(suffices ? List.of() : List.of("all rows"));
    }

    @Test
    void notANumberMatchesNothingAndSpoilsItsSum() {
        ColumnTable floats = table("K A", "k", Double.NaN, "k", 0.0, "n", null);
        ColumnTable zero = table("K A", "k", 0);

        assertThat(match(floats, floats, MatchSpec.on("A").nullsMatch()))
                .containsExactly("left 2 with right 2", "left 3 with right 3");
        assertThat(match(zero, floats, MatchSpec.on("A"))).containsExactly("left 1 with right 2");
        assertThat(match(floats, zero, MatchSpec.on("A").andSums("A"))).containsExactly("left 2 with right 1");
        assertThat(match(zero, floats, MatchSpec.on("A").andSums("A"))).containsExactly("left 1 with right 2");
        assertThat(match(zero, floats, KEY.andSums("A"))).isEmpty();
    }

    @Test
    void aLaterPassThatCannotRunIsRefusedBeforeTheFirstStarts() {
        ColumnTable one = table("K A", "k", 5);
        List<Progress> progress = new ArrayList<>();

        assertThatThrownBy(() -> Pairing.match(
                        one,
                        one,
                        KEY.then(KEY.andSums("A", Tolerance.days(1))),
                        Job.start(RunOptions.defaults().withProgress(progress::add))))
                .hasMessage("Totals are numbers, so \"A\" = \"A\" WITHIN 1 DAYS cannot apply to them.");
        assertThat(progress).isEmpty();
    }

    private static List<String> match(ColumnTable left, ColumnTable right, MatchSpec spec) {
        return rowsOfEach(Pairing.match(left, right, spec, Job.start()), left);
    }

    /** Returns the matches in the order of their numbers, with each table's rows counted from 1. */
    private static List<String> rowsOfEach(Matches matches, ColumnTable left) {
        int[] matchOfRow = matches.matchOfRow();
        return IntStream.rangeClosed(1, IntStream.of(matchOfRow).max().orElse(0))
                .mapToObj(match -> "left " + rowsIn(match, matchOfRow, 0, left.rowCount()) + " with right "
                        + rowsIn(match, matchOfRow, left.rowCount(), matchOfRow.length))
                .toList();
    }

    private static String rowsIn(int match, int[] matchOfRow, int from, int to) {
        return IntStream.range(from, to)
                .filter(row -> matchOfRow[row] == match)
                .mapToObj(row -> String.valueOf(row - from + 1))
                .collect(Collectors.joining(", "));
    }
}
