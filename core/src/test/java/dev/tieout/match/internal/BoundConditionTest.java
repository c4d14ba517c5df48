package dev.tieout.match.internal;

import static dev.tieout.table.Samples.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.match.Condition;
import dev.tieout.match.Ignore;
import dev.tieout.match.Tolerance;
import dev.tieout.table.internal.job.Job;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BoundConditionTest {
    private static final LocalDate DAY = LocalDate.of(2026, 5, 1);

    private static BoundCondition bind(Object left, Object right, Tolerance tolerance) {
        return BoundCondition.bind(
                new Condition("V", "V", tolerance), table("V", left), table("V", right), ZoneOffset.UTC);
    }

    static Stream<Arguments> pairedCellsAgree() {
        Tolerance one = Tolerance.amount(1);
        return Stream.of(
                Arguments.of(1, 2, one, true),
                Arguments.of(0, 2, one, false),
                Arguments.of(Long.MAX_VALUE, Long.MAX_VALUE - 2, one, false),
                Arguments.of(null, 0, one, false),
                Arguments.of(0, null, one, false),
                Arguments.of(null, null, one, true),
                Arguments.of("x", null, one, false),
                Arguments.of(Double.NaN, 0, one, false),
                Arguments.of(0, Double.NaN, Tolerance.exact(), false),
                Arguments.of("a", "A", Tolerance.exact(), false),
                Arguments.of("a", "A", Tolerance.ignoring(Ignore.CASE), true),
                Arguments.of(-5, 5, Tolerance.ignoring(Ignore.PUNCTUATION), false));
    }

    @ParameterizedTest
    @MethodSource
    void pairedCellsAgree(Object left, Object right, Tolerance tolerance, boolean agree) {
        assertThat(Agreement.of(bind(left, right, tolerance), Job.start()).holds(0, 0))
                .isEqualTo(agree);
    }

    static Stream<Arguments> aToleranceOnTheWrongTypeIsRefused() {
        return Stream.of(
                Arguments.of(DAY, Tolerance.ignoring(Ignore.CASE), "needs text, but the columns compare as DATE."),
                Arguments.of(DAY, Tolerance.amount(1), "needs numbers, but the columns compare as DATE."),
                Arguments.of(
                        true,
                        Tolerance.within(1),
                        "needs numbers, dates or timestamps, but the columns compare as BOOLEAN."),
                Arguments.of(
                        "n/a",
                        Tolerance.percent(1),
                        "needs numbers, but the columns compare as TEXT. The text 'n/a' in row 1 is not a NUMBER."),
                Arguments.of(
                        "May",
                        Tolerance.days(1),
                        "needs dates or timestamps, but the columns compare as TEXT. The text 'May' in row 1 is not a DATE."));
    }

    @ParameterizedTest
    @MethodSource
    void aToleranceOnTheWrongTypeIsRefused(Object value, Tolerance tolerance, String message) {
        assertThatThrownBy(() -> bind(value, value, tolerance))
                .hasMessage("\"V\" = \"V\" " + tolerance + " " + message);
    }

    @Test
    void unlikeColumnsAreNamedWithTheirSources() {
        assertThatThrownBy(() -> bind(DAY, 1, Tolerance.exact()))
                .hasMessage("Cannot compare source1 \"V\" (DATE) with source2 \"V\" (NUMBER).");
    }
}
