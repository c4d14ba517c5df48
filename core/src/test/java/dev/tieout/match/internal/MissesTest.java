package dev.tieout.match.internal;

import static dev.tieout.table.Samples.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.match.MatchSpec;
import dev.tieout.match.Tolerance;
import dev.tieout.match.internal.Pairing.Miss;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MissesTest {
    private static final Tolerance ONE = Tolerance.amount(1);
    private static final MatchSpec KEY = MatchSpec.on("K");

    /** Returns each Open row's reason, with the nearest row, the field and the gap where it has them. */
    private static List<String> reasons(ColumnTable left, ColumnTable right, MatchSpec spec) {
        int[] matches = Pairing.match(left, right, spec, Job.start()).matchOfRow();
        return reasons(left, right, spec, Rows.where(matches.length, row -> matches[row] == 0));
    }

    private static List<String> reasons(ColumnTable left, ColumnTable right, MatchSpec spec, int... open) {
        List<Miss> misses = Misses.explain(left, right, spec, open, new int[0], open, Job.start());
        for (int i = 0; i < open.length; i++) {
            assertThat(Misses.explain(left, right, spec, open, new int[0], new int[] {open[i]}, Job.start()))
                    .containsExactly(misses.get(i));
        }
        return misses.stream()
                .map(miss -> miss.reason().label()
                        + (miss.nearest() < 0 ? "" : " " + miss.nearest())
                        + (miss.field() == null ? "" : " " + miss.field().source1())
                        + (miss.gap() == null ? "" : (miss.ofTotals() ? " totals " : " ") + miss.gap()))
                .toList();
    }

    @Test
    void aTakenCandidateComesBeforeANearMiss() {
        assertThat(reasons(
                        table("K A", "k", 1, "k", 1, "m", 5),
                        table("K A", "k", 1, "k", 9, "m", 5, "m", 6),
                        KEY.and("A", ONE)))
                .containsExactly("Surplus duplicate 3", "Outside tolerance 1 A 8", "Counterpart is taken 2");
    }

    @Test
    void theFirstRowOfEitherSourceCanBeTheSurplusOrTheRival() {
        ColumnTable once = table("K N", "k", 0);
        ColumnTable twice = table("K N", "k", 2, "k", 1);

        assertThat(reasons(twice, once, KEY)).containsExactly("Surplus duplicate 2");
        assertThat(reasons(once, twice, KEY)).containsExactly("Surplus duplicate 0");
    }

    @Test
    void tolerancesAreRelaxedBeforeKeysAndLaterConditionsFirst() {
        ColumnTable left = table("K L A B", "k", "l", 0, 0);
        MatchSpec spec = KEY.and("L").and("A", ONE).and("B", ONE);
        List<Object> rivals = List.of(
                "k", "l", 0, 9, "k", "l", 5, 0, "k", "x", 0, 0, "x", "l", 0, 0, "k", "l", -3, 4, "x", "x", 0, 0);

        assertThat(IntStream.range(0, 6)
                        .mapToObj(gone -> reasons(
                                        left,
                                        table(
                                                "K L A B",
                                                rivals.subList(4 * gone, rivals.size())
                                                        .toArray()),
                                        spec)
                                .get(0)))
                .containsExactly(
                        "Outside tolerance 1 B 9",
                        "Outside tolerance 1 A 5",
                        "One field differs 1 L",
                        "One field differs 1 K",
                        "Outside tolerance 1 A -3",
                        "No counterpart");
    }

    @Test
    void rowsThatAgreeOnNothingAreNoCounterparts() {
        assertThat(reasons(table("K", "a"), table("K", "b"), KEY)).containsOnly("No counterpart");
        assertThat(reasons(
                        table("A B", 0, 0),
                        table("A B", 5, 5),
                        MatchSpec.on("A", ONE).and("B", ONE)))
                .containsOnly("No counterpart");
    }

    @Test
    void theNearestRowIsTheClosestOnTheFieldThatDiffers() {
        assertThat(reasons(table("K A", "k", 10), table("K A", "k", 3, "k", 12), KEY.and("A")))
                .containsExactly("One field differs 2 A 2", "One field differs 0 A -7", "One field differs 0 A 2");
    }

    @Test
    void aGapBetweenInstantsCountsTheDaysOfThePassesZone() {
        assertThat(reasons(
                        table("T", Instant.parse("2026-05-01T12:00:00Z")),
                        table("T", Instant.parse("2026-05-02T16:00:00Z")),
                        MatchSpec.on("T", Tolerance.days(1)).inZone(ZoneId.of("Asia/Tokyo"))))
                .containsExactly("Outside tolerance 1 T 2", "Outside tolerance 0 T 2");
    }

    @Test
    void aNullIsTheReasonOnlyIfNoPassHasABetterOne() {
        ColumnTable left = table("K A", null, 41.0, "k", Double.NaN, null, null);
        ColumnTable right = table("K A", "z", 45.0);

        assertThat(reasons(left, right, KEY.and("A")))
                .containsExactly("Null key K", "Null key A", "Null key K", "No counterpart");
        assertThat(reasons(left, right, KEY.nullsMatch().andSums("A")))
                .containsExactly("No counterpart", "Null key A", "Null key A", "No counterpart");
        assertThat(reasons(left, right, KEY.then(MatchSpec.on("A", ONE))).get(0))
                .isEqualTo("Outside tolerance 3 A 4");
    }

    @Test
    void aCounterpartWithABlankCellDiffersInThatField() {
        ColumnTable left = table("K A", "k", 10, "m", 20, "n", 30);
        ColumnTable right = table("K A", "k", null, null, 20, null, null);

        assertThat(reasons(left, right, KEY.and("A", ONE)))
                .containsExactly(
                        "One field differs 3 A",
                        "One field differs 4 K",
                        "No counterpart",
                        "Null key A",
                        "Null key K",
                        "Null key K");
        assertThat(reasons(left, right.head(1), KEY.and("A", ONE).nullsMatch()))
                .containsExactly("One field differs 3 A", "No counterpart", "No counterpart", "One field differs 0 A");
        assertThat(reasons(table("K A", "k", 0), table("K A", "x", 5.0, null, Double.NaN), KEY.and("A", ONE))
                        .get(0))
                .isEqualTo("No counterpart");
        assertThat(reasons(left, right, KEY).get(0)).isEqualTo("No counterpart");
    }

    @Test
    void sumsAreExplainedByTheirKeysTotals() {
        assertThat(reasons(
                        table("K A", "m", 1, "k", 1, "k", 2, "x", 1),
                        table("K A", "k", 5, "k", 5, "m", 1, "y", 1),
                        KEY.andSums("A")))
                .containsExactly(
                        "Outside tolerance 4 A totals 7",
                        "Outside tolerance 4 A totals 7",
                        "No counterpart",
                        "Outside tolerance 1 A totals 7",
                        "Outside tolerance 1 A totals 7",
                        "No counterpart");
    }

    @Test
    void rivalsAndAnEmptyBudgetAreNamed() {
        ColumnTable left = table("K A", "k", 3, "k", 3, "k", 50);
        ColumnTable right = table("K A", "k", 3);

        assertThat(reasons(left, right, KEY.and("A").uniqueOnly()))
                .containsExactly(
                        "Several candidates 3",
                        "Several candidates 3",
                        "One field differs 3 A -47",
                        "Several candidates 0");
        assertThat(reasons(left, right, KEY.andSubsets("A", 2)))
                .containsExactly("Several candidates", "Several candidates", "No counterpart", "Several candidates");
        assertThat(reasons(left, right, KEY.andSubsets("A", 2).withBudget(1))).containsOnly("Search budget used up");
    }

    @Test
    void rowsThatWouldMatchWereReopened() {
        ColumnTable one = table("K A", "k", 3);

        assertThat(reasons(one, one, KEY, 0, 1)).containsExactly("Counterpart is Open 1", "Counterpart is Open 0");
        assertThat(reasons(one, one, KEY.andSums("A"), 0, 1))
                .containsExactly("Counterpart is Open 1", "Counterpart is Open 0");
        assertThat(reasons(one, one, KEY.andSubsets("A", 2), 0, 1)).containsOnly("Counterpart is Open");
    }
}
