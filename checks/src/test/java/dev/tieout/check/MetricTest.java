package dev.tieout.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.table.RunOptions;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MetricTest extends Ledger {
    private static final Aggregate GIVEN = Aggregate.of("MAX({{ x }})").from("BOOKED");

    private List<CheckResult> series(MetricCheck check, String values) {
        ObservationHistory history = ObservationHistory.inMemory();
        return Stream.of(values.split(" "))
                .map(value -> check.sameSeriesAcross("x")
                        .passingWithoutBaseline()
                        .bind("x", new BigDecimal(value))
                        .run(db, history))
                .toList();
    }

    private String outcomes(MetricCheck check, String values) {
        return series(check, values).stream()
                .map(result -> result.outcome().name().substring(0, 1))
                .collect(Collectors.joining(" "));
    }

    @Test
    void value() {
        MetricCheck check = MetricCheck.that(GIVEN).isBetween(100, 300);
        assertThat(outcomes(check, "150 90 250 310 100 300")).isEqualTo("P F P F P P");
        assertThat(messages(series(check, "90").get(0)))
                .containsExactly("The expression 'MAX(90)' evaluates to 90, which is not in [100, 300]");
        assertThat(outcomes(MetricCheck.that(GIVEN).isIn(Interval.atLeast(new BigDecimal("0.5"))), "0.49 0.50 999"))
                .isEqualTo("F P P");
    }

    @Test
    void change() {
        MetricCheck check = MetricCheck.that(GIVEN).changesBy(30, 70);
        assertThat(outcomes(check, "100 150 220 300 250")).isEqualTo("P P P F P");
        List<CheckResult> results = series(check, "220 300");
        assertThat(results).extracting(CheckResult::lacksBaseline).containsExactly(true, false);
        assertThat(messages(results.get(1)))
                .containsExactly(
                        "The expression 'MAX(300)' evaluates to 300, a change of 80 from 220, which is not in [30, 70]");
    }

    @Test
    void percentChange() {
        MetricCheck check = MetricCheck.that(GIVEN).changesByPercent(-20, 50);
        assertThat(outcomes(check, "100 150 120 65 190")).isEqualTo("P P P F F");
        assertThat(outcomes(check, "0 0 0.01")).isEqualTo("P P F");
        assertThat(outcomes(check, "-100 -50 -75")).isEqualTo("P P F");
        assertThat(messages(series(check, "100 79").get(1)))
                .containsExactly(
                        "The expression 'MAX(79)' evaluates to 79, a change of -21% from 100, which is not in [-20, 50]");
    }

    @Test
    void nearTheMovingMean() {
        MetricCheck check = MetricCheck.that(GIVEN).staysNearMean(3, 2);
        assertThat(outcomes(check, "90 100 110 120")).isEqualTo("P P P P");
        assertThat(outcomes(check, "90 100 110 120.01")).endsWith("F");
        assertThat(outcomes(check, "7 7 7 7 8")).isEqualTo("P P P P F");
        List<CheckResult> results = series(check, "90 100 110 79");
        assertThat(results.get(2).notes())
                .containsExactly("Too little history: the mean needs 3 earlier observations and has 2.");
        assertThat(results.get(2).lacksBaseline()).isTrue();
        assertThat(messages(results.get(3))).singleElement().asString().endsWith("(mean 100, standard deviation 10)");
    }

    @Test
    void noValueFailsAndIsNotObserved() {
        ObservationHistory history = ObservationHistory.inMemory();
        MetricCheck check =
                MetricCheck.that(BOOKED.where("ID = 0")).changesBy(0, 9).named("Sales");
        assertThat(messages(check.run(db, history)))
                .containsExactly(
                        "The expression 'SUM(AMOUNT)' evaluates to null/NaN, which is no number [filter: ID = 0]");
        assertThat(history.latest("Sales", 5)).isEmpty();
        assertThat(MetricCheck.that(Aggregate.of("MAX(X)").from("FLOATS").where("KIND = 'inf'"))
                        .isIn(Interval.atLeast(0))
                        .run(db)
                        .outcome())
                .isEqualTo(Outcome.FAILED);
    }

    @Test
    void aResultHoldsTheValueAndItsBaseline() {
        CheckResult result =
                series(MetricCheck.that(GIVEN).changesByPercent(0, 9), "0 5").get(1);

        assertThat(Database.lines(result.values())).containsExactly("5 0");
        assertThat(messages(result))
                .containsExactly("The expression 'MAX(5)' evaluates to 5, a change from 0, which has no percentage");
        assertThat(error(MetricCheck.that(Aggregate.of("MAX(SOLD)").from("BOOKED"))
                        .isBetween(0, 1)
                        .run(db)))
                .isEqualTo("A metric is a number, but 'MAX(SOLD)' gave DATE.");
    }

    @Test
    void aChangeWithoutAHistoryIsAnError() {
        assertThatThrownBy(
                        MetricCheck.that(BOOKED).changesBy(0, 9).named("Sales").run(db)::requirePassed)
                .hasMessage(
                        "ERRORED: Sales\n  This check compares with earlier observations. Run it with an ObservationHistory.");
    }

    @Test
    void rowCounts() {
        ObservationHistory history = ObservationHistory.inMemory();
        Clock clock = Clock.fixed(Instant.EPOCH, ZoneOffset.UTC);
        CheckContext context = CheckContext.of(db)
                .withHistory(history)
                .withOptions(RunOptions.defaults().withClock(clock));
        VolumetricCheck check = VolumetricCheck.rowsOf(Selection.of("BOOKED").where("ID <= {{ id }}"))
                .staysNearMean(2, 1)
                .sameSeriesAcross("id")
                .passingWithoutBaseline()
                .named("Rows");
        assertThat(Stream.of(3, 4, 4, 0)
                        .map(id -> check.bind("id", id).run(context).outcome()))
                .containsExactly(Outcome.PASSED, Outcome.PASSED, Outcome.PASSED, Outcome.FAILED);
        assertThat(history.latest("Rows", 1))
                .containsExactly(new Observation(
                        Instant.EPOCH, BigDecimal.ZERO, Observation.Status.FAILED, Optional.of(Map.of("id", "0"))));
        assertThat(VolumetricCheck.rowsOf("BOOKED").isBetween(5, 9).run(db).outcome())
                .isEqualTo(Outcome.FAILED);
    }
}
