package dev.tieout.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.table.TieoutException.Code;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BaselinesTest extends Ledger {
    private static final Aggregate GIVEN = Aggregate.of("MAX({{ x }})").from("BOOKED");
    private static final MetricCheck SALES = MetricCheck.that(GIVEN)
            .changesByPercent(-20, 20)
            .sameSeriesAcross("x")
            .named("Sales");
    private static final MetricCheck MEAN =
            MetricCheck.that(GIVEN).staysNearMean(3, 2).sameSeriesAcross("x").named("Sales");

    /** A history as a host would write it: it keeps a time and a value, and nothing else. */
    private static final class TimesAndValues implements ObservationHistory {
        private final ObservationHistory kept = ObservationHistory.inMemory();

        @Override
        public List<Observation> latest(String name, int count) {
            return kept.latest(name, count);
        }

        @Override
        public void add(String name, Observation observation) {
            kept.add(name, new Observation(observation.time(), observation.value()));
        }
    }

    private List<Outcome> outcomes(MetricCheck check, ObservationHistory history, int... values) {
        return IntStream.of(values)
                .mapToObj(value -> check.bind("x", value).run(db, history).outcome())
                .toList();
    }

    private ObservationHistory startingAt(int value, MetricCheck check, ObservationHistory history) {
        history.accept(check.bind("x", value).run(db, history));
        return history;
    }

    @Test
    void aRetryFailsAgainAndRepairedDataPasses() {
        for (ObservationHistory history : List.of(ObservationHistory.inMemory(), new TimesAndValues())) {
            startingAt(1000, SALES, history);
            assertThat(outcomes(SALES, history, 1, 1, 1, 1, 1, 1)).containsOnly(Outcome.FAILED);
            assertThat(outcomes(SALES, history, 1010)).containsExactly(Outcome.PASSED);

            startingAt(5000, SALES, history);
            assertThat(outcomes(SALES, history, 5100, 1010)).containsExactly(Outcome.PASSED, Outcome.FAILED);
        }
    }

    @Test
    void theFirstValueStartsTheSeriesWithoutPassing() {
        for (ObservationHistory history : List.of(ObservationHistory.inMemory(), new TimesAndValues())) {
            CheckResult first = SALES.bind("x", 1000).run(db, history);

            assertThat(error(first))
                    .isEqualTo(
                            "No baseline: the series has none yet. This value becomes a baseline, unless another check of it fails.");
            assertThat(first.error().orElseThrow().code()).isEqualTo(Code.TOO_LITTLE_HISTORY);
            assertThat(first.lacksBaseline()).isTrue();
            assertThat(outcomes(SALES, history, 1, 1, 1000))
                    .containsExactly(Outcome.FAILED, Outcome.FAILED, Outcome.PASSED);
        }
    }

    @Test
    void aFirstValueThatAnotherCheckFailsOrCannotJudgeStartsNothing() {
        MetricCheck range = MetricCheck.that(GIVEN).isBetween(500, 2000).named("Sales");
        MetricCheck unbound = MetricCheck.that(Aggregate.of("MAX({{ y }})").from("BOOKED"))
                .isBetween(500, 2000)
                .named("Sales");
        for (MetricCheck change : List.of(SALES, SALES.passingWithoutBaseline())) {
            for (ObservationHistory history : List.of(ObservationHistory.inMemory(), new TimesAndValues())) {
                CheckSuite both = CheckSuite.named("Both").with(change, range);
                both.bind("x", 1).run(db, history);
                CheckSuite.named("Broken").with(change, unbound).bind("x", 1).run(db, history);
                assertThat(history.baselines("Sales", 9)).isEmpty();

                both.bind("x", 1000).run(db, history);
                assertThat(both.bind("x", 1010).run(db, history).passed()).isTrue();
            }
        }
    }

    @Test
    void aValueThatFailsItsChangeDoesNotFillAMean() {
        ObservationHistory history = ObservationHistory.inMemory();
        CheckSuite both = CheckSuite.named("Both").with(MEAN, SALES);
        IntStream.of(1000, 1, 1010).forEach(value -> both.bind("x", value).run(db, history));

        assertThat(history.latest("Sales", 9))
                .extracting(Observation::status)
                .containsExactly(Observation.Status.STARTING, Observation.Status.FAILED, Observation.Status.STARTING);
    }

    @Test
    void aCheckMayOptInToPassingWithoutABaseline() {
        assertThat(outcomes(SALES.passingWithoutBaseline(), ObservationHistory.inMemory(), 1000, 1, 1000))
                .containsExactly(Outcome.PASSED, Outcome.FAILED, Outcome.PASSED);
    }

    @Test
    void aMeanStartsFromItsFirstValuesAndLeavesOutThoseThatFailed() {
        ObservationHistory history = ObservationHistory.inMemory();
        assertThat(outcomes(MEAN, history, 90, 100, 110, 105))
                .containsExactly(Outcome.ERRORED, Outcome.ERRORED, Outcome.ERRORED, Outcome.PASSED);
        assertThat(outcomes(MEAN, history, 5000, 5000, 5000, 110))
                .containsExactly(Outcome.FAILED, Outcome.FAILED, Outcome.FAILED, Outcome.PASSED);
    }

    @Test
    void theLastValuesCanBeAcceptedAsANewLevel() {
        ObservationHistory history = ObservationHistory.inMemory();
        assertThatThrownBy(() -> history.acceptLatest("Sales", 1)).hasFieldOrPropertyWithValue("code", Code.NOT_FOUND);
        outcomes(MEAN, history, 90, 100, 110, 4900, 5000, 5100);
        assertThatThrownBy(() -> history.acceptLatest("Sales", 4))
                .hasMessage("Nothing was accepted: \"Sales\" has 3 observations waiting, not 4.");

        assertThat(history.acceptLatest("Sales", 3)).hasSize(3).allMatch(Observation::isBaseline);
        assertThatThrownBy(() -> history.acceptLatest("Sales", 1))
                .hasFieldOrPropertyWithValue("code", Code.ACTION_REFUSED);
        assertThat(outcomes(MEAN, history, 5050)).containsExactly(Outcome.PASSED);
    }

    @Test
    void aResultWithNoValueCannotBeAccepted() {
        ObservationHistory history = ObservationHistory.inMemory();
        assertThatThrownBy(() -> history.accept(SALES.run(db, history)))
                .hasMessage("\"Sales\" observed no value that could be accepted.");
    }

    @Test
    void aValueIsABaselineOnlyIfEveryCheckOfItPassed() {
        ObservationHistory history = ObservationHistory.inMemory();
        outcomes(SALES, history, 1000);
        MetricCheck range = MetricCheck.that(GIVEN).isBetween(0, 1000).named("Sales");

        CheckSuite.named("Both").with(SALES, range).bind("x", 1100).run(db, history);
        assertThat(outcomes(range, history, 1)).containsExactly(Outcome.PASSED);
        assertThat(outcomes(SALES, history, 1)).containsExactly(Outcome.FAILED);
        assertThat(history.baselines("Sales", 9))
                .extracting(Observation::value)
                .containsExactly(BigDecimal.valueOf(1000));
    }

    @Test
    void variablesPartASeries() {
        MetricCheck europe = SALES.seriesBy("region").bind("region", "EU");
        MetricCheck america = europe.bind("region", "US");
        ObservationHistory history = startingAt(5, america, startingAt(1000, europe, ObservationHistory.inMemory()));

        assertThat(CheckSuite.named("Both")
                        .with(europe.bind("x", 1000), america.bind("x", 1000))
                        .run(db, history)
                        .results())
                .extracting(result -> result.series().orElseThrow() + " " + result.outcome())
                .containsExactly("Sales [region = 'EU'] PASSED", "Sales [region = 'US'] FAILED");
        assertThat(error(SALES.seriesBy("region").bind("x", 1).run(db, history)))
                .isEqualTo("The variable {{ region }} parts the series, and has no value.");
        assertThatThrownBy(() -> SALES.seriesBy("x")).hasMessageContaining("not in both");
    }

    @Test
    void aVariableThatDiffersNeedsAChoice() {
        ObservationHistory history = ObservationHistory.inMemory();
        MetricCheck europe = SALES.bind("region", "EU").bind("x", 1000);
        CheckResult first = europe.run(db, history);
        String choice =
                "The variable {{ region }} differs from the last observation's. Say seriesBy(\"region\") to keep a series for each value, or sameSeriesAcross(\"region\") to compare across them.";

        assertThat(error(europe.bind("region", "US").run(db, history))).isEqualTo(choice);
        history.accept(first);
        assertThat(error(europe.bind("region", "US").passingWithoutBaseline().run(db, history)))
                .isEqualTo(choice);
        assertThat(error(SALES.bind("x", 1000).run(db, history))).isEqualTo(choice);
        assertThat(europe.run(db, history).passed()).isTrue();
        assertThat(europe.bind("region", "US")
                        .sameSeriesAcross("region")
                        .run(db, history)
                        .passed())
                .isTrue();
    }

    @Test
    void datesScalesAndOtherChecksVariablesNeedNoChoice() {
        MetricCheck check = SALES.passingWithoutBaseline().bind("x", 1);
        ObservationHistory history = ObservationHistory.inMemory();
        for (int day = 1; day <= 2; day++) {
            CheckSuite.named("Nightly")
                    .with(check.bind("day", TODAY.plusDays(day))
                            .bind("text", "2026-03-0" + day)
                            .bind("least", BigDecimal.TEN.setScale(day)))
                    .bind("batch", day)
                    .run(db, history)
                    .requirePassed();
        }
    }

    @Test
    void aHistoryThatDropsVariablesNeedsTheChoiceAtOnce() {
        MetricCheck europe = SALES.bind("region", "EU").bind("x", 1000);
        assertThat(error(europe.run(db, startingAt(1000, europe, new TimesAndValues()))))
                .startsWith("The variable {{ region }} may differ")
                .contains("seriesBy", "sameSeriesAcross");
    }
}
