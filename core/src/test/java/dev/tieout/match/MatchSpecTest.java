package dev.tieout.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.table.TieoutException.Code;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class MatchSpecTest {
    private static final MatchSpec REF = MatchSpec.on("Ref");

    @Test
    void aSpecPrintsEveryPassAsItReads() {
        MatchSpec spec = MatchSpec.on("Invoice", "Ref")
                .and("Net", "Sum")
                .and("Fee", Tolerance.within(1))
                .named("Strong")
                .then(MatchSpec.on("Day", Tolerance.days(0, 3))
                        .uniqueOnly()
                        .nullsMatch()
                        .inZone(ZoneId.of("Asia/Tokyo")))
                .then(REF.andSums("Net"))
                .then(REF.andSums("Net", "Sum", Tolerance.amount(1)))
                .then(REF.andSubsets("Net", "Sum", 4).withBudget(9));

        assertThat(spec).hasToString("""
                Strong: "Invoice" = "Ref", "Net" = "Sum", "Fee" = "Fee" WITHIN 1
                then "Day" = "Day" WITHIN 0 TO 3 DAYS, unique only, NULLs match, days in Asia/Tokyo
                then "Ref" = "Ref", sums of "Net" = "Net"
                then "Ref" = "Ref", sums of "Net" = "Sum" WITHIN 1 ABSOLUTE
                then "Ref" = "Ref", subsets of up to 4 rows with "Net" = "Sum\"""");
        assertThat(List.of(spec.passName(0), spec.passName(1))).containsExactly("Strong", "Pass 2");
        assertThat(spec.passes().get(4).mode()).isEqualTo(new Pass.Mode.Subsets("Net", "Sum", 4, 9));
        assertThat(MatchSpec.of(spec.passes()))
                .isEqualTo(spec)
                .hasSameHashCodeAs(spec)
                .isNotEqualTo(REF)
                .doesNotHaveSameHashCodeAs(REF);
        assertThat(REF).hasToString("\"Ref\" = \"Ref\"");
    }

    @Test
    void refiningChangesOnlyTheLastPass() {
        assertThat(REF.then(REF).and("Net").uniqueOnly().uniqueOnly())
                .isEqualTo(REF.then(REF.and("Net").uniqueOnly()));
    }

    @Test
    void tolerancesPrintAsTheyAreWrittenInAQuery() {
        assertThat(Stream.of(
                        Tolerance.exact(),
                        Tolerance.within(0),
                        Tolerance.percent(10),
                        Tolerance.percent(new BigDecimal("0.50")),
                        Tolerance.amount(new BigDecimal("1E+2")),
                        Tolerance.amount("0.00"),
                        Tolerance.days(0),
                        Tolerance.days(2),
                        Tolerance.days(-1, -1),
                        Tolerance.ignoring(Ignore.SPACES, Ignore.CASE)))
                .map(Tolerance::toString)
                .containsExactly(
                        "EXACT",
                        "WITHIN 0",
                        "WITHIN 10 PERCENT",
                        "WITHIN 0.5 PERCENT",
                        "WITHIN 100 ABSOLUTE",
                        "WITHIN 0 ABSOLUTE",
                        "WITHIN 0 DAYS",
                        "WITHIN 2 DAYS",
                        "WITHIN -1 TO -1 DAYS",
                        "IGNORING (CASE, SPACES)");
        assertThat(Tolerance.amount("1.50")).isEqualTo(Tolerance.amount("1.5"));
    }

    static Stream<Arguments> whatMakesNoSenseIsRefusedWhenBuilt() {
        return Stream.of(
                refused(() -> Tolerance.within(-1), "cannot be negative"),
                refused(() -> Tolerance.days(-1), "cannot be negative"),
                refused(() -> Tolerance.amount("-0.01"), "cannot be negative"),
                refused(() -> Tolerance.percent("1,5"), "a plain decimal such as 0.05, not '1,5'"),
                refused(() -> Tolerance.days(1, 0), "cannot end before it starts"),
                refused(() -> new Tolerance.Ignoring(Set.of()), "at least one thing to ignore"),
                refused(() -> MatchSpec.of(List.of()), "at least one pass"),
                refused(() -> MatchSpec.on(List.of()), "at least one condition"),
                refused(() -> REF.uniqueOnly().andSums("Net"), "Start another with then()"),
                refused(() -> REF.withBudget(5), "Call andSubsets first"),
                refused(REF::ignoringChance, "Call andSubsets first"),
                refused(REF::missingAsZero, "Call andSums first"),
                refused(() -> REF.negatingSource2("Net"), "Add that condition first"),
                refused(() -> REF.andSubsets("Net", 2).searchingSource2("Ref"), "Only a pass of pairs or sums"),
                refused(() -> REF.and("Day", Tolerance.days(1, 3)).andReversals("Net"), "must allow the same day"),
                refused(() -> REF.andSubsets("Net", 0), "from 1 to 100 rows"),
                refused(() -> REF.andSubsets("Net", 101), "from 1 to 100 rows"),
                refused(() -> REF.andSubsets("Net", 100).withBudget(1).withBudget(0), "one step at least"),
                refused(() -> REF.andSums("Net").and("Day", Tolerance.days(1)), "cannot be part of the key"));
    }

    private static Arguments refused(Supplier<?> building, String why) {
        return Arguments.of(building, why);
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource
    void whatMakesNoSenseIsRefusedWhenBuilt(Supplier<?> building, String why) {
        assertThatThrownBy(building::get)
                .hasMessageContaining(why)
                .hasFieldOrPropertyWithValue("code", Code.INVALID_ARGUMENT);
    }
}
