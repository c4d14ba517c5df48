package dev.tieout.examples;

import dev.tieout.check.Aggregate;
import dev.tieout.check.AggregationComparisonCheck;
import dev.tieout.check.CheckSuite;
import dev.tieout.check.MetricCheck;
import dev.tieout.check.ObservationHistory;
import dev.tieout.check.Selection;
import dev.tieout.check.VolumetricCheck;
import dev.tieout.embedded.EmbeddedSource;
import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;

/** Nightly checks as a JUnit test: a check that fails, fails the build with its message. */
class NightlyChecksTest {
    private static final Aggregate ORDERED = Aggregate.of("SUM(TOTAL)").from("ORDERS");
    private static final Aggregate ITEMISED = Aggregate.of("SUM(SALE_PRICE)").from("ORDER_ITEMS");

    private static final CheckSuite NIGHTLY = CheckSuite.named("Shop")
            .with(
                    AggregationComparisonCheck.that(ORDERED.groupedBy("ID"))
                            .isEqualTo(ITEMISED.groupedBy("ORDER_ID"))
                            .named("Each order equals its items"),
                    VolumetricCheck.rowsOf(Selection.of("ORDERS").where("PLACED_ON = {{ day }}"))
                            .isBetween(1, 1000)
                            .named("The day's orders arrived"),
                    MetricCheck.that(Aggregate.of("AVG(TOTAL)").from("ORDERS"))
                            .isBetween(20, 200)
                            .named("Average order"),
                    MetricCheck.that(ORDERED)
                            .changesByPercent(0, 25)
                            .passingWithoutBaseline()
                            .named("Sales to date"));

    @Test
    void theShopsNumbersAgree() {
        // Against a warehouse, pass its source, and a history that outlives the process. Then leave out
        // passingWithoutBaseline(), so that a lost history shows.
        try (EmbeddedSource shop = GatedAnswer.shop(Path.of("data", "shop"))) {
            NIGHTLY.bind("day", LocalDate.of(2026, 3, 31))
                    .run(shop, ObservationHistory.inMemory())
                    .requirePassed();
        }
    }
}
