package dev.tieout.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.filter.internal.RowFilter;
import dev.tieout.match.Tolerance;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Job;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class OperatorTest {
    private static final LocalDate DAY = LocalDate.of(2026, 3, 10);
    private static final Table TABLE = Table.builder()
            .column("Text", ColumnType.TEXT)
            .column("Number", ColumnType.NUMBER)
            .column("Date", ColumnType.DATE)
            .column("Time", ColumnType.TIMESTAMP_NTZ)
            .column("Flag", ColumnType.BOOLEAN)
            .column("Float", ColumnType.FLOAT)
            .row(null, null, null, null, null, null)
            .row(
                    "",
                    new BigDecimal("98.99"),
                    DAY.minusDays(2),
                    DAY.atStartOfDay().minusNanos(1),
                    false,
                    Double.NaN)
            .row("abc", 99, DAY.minusDays(1), DAY.atStartOfDay(), true, 0.1 + 0.2)
            .row("ABC", 100, DAY, DAY.atTime(23, 59), true, 100.0)
            .row("xabcx", 101, DAY.plusDays(1), DAY.plusDays(1).atTime(23, 59), false, 0.3)
            .row(
                    "100",
                    new BigDecimal("101.01"),
                    DAY.plusDays(2),
                    DAY.plusDays(2).atStartOfDay(),
                    true,
                    0.0)
            .build();
    private static final Field TEXT = Field.of("Text");
    private static final Field NUMBER = Field.of("Number");
    private static final Field DATE = Field.of("Date");
    private static final Field TIME = Field.of("Time");
    private static final Field FLAG = Field.of("Flag");
    private static final Field FLOAT = Field.of("Float");

    static Stream<Arguments> cases() {
        return Stream.of(
                Arguments.of(TEXT.isEqualTo("abc"), "2"),
                Arguments.of(TEXT.isEqualTo(100), "5"),
                Arguments.of(TEXT.isNotEqualTo("abc"), "1345"),
                Arguments.of(TEXT.isEmpty(), "01"),
                Arguments.of(TEXT.isNotEmpty(), "2345"),
                Arguments.of(TEXT.contains("abc"), "24"),
                Arguments.of(TEXT.contains(""), "12345"),
                Arguments.of(TEXT.startsWith("ab"), "2"),
                Arguments.of(TEXT.endsWith("cx"), "4"),
                Arguments.of(TEXT.isAnyOf("ABC", "", "z"), "13"),
                Arguments.of(TEXT.isAnyOf("abc", 100), "25"),
                Arguments.of(NUMBER.isEqualTo(new BigDecimal("100.000")), "3"),
                Arguments.of(NUMBER.isNotEqualTo(100), "1245"),
                Arguments.of(NUMBER.isEmpty(), "0"),
                Arguments.of(NUMBER.isNotEmpty(), "12345"),
                Arguments.of(NUMBER.contains("1.0"), "45"),
                Arguments.of(NUMBER.isLessThan(99), "1"),
                Arguments.of(NUMBER.isAtMost(99), "12"),
                Arguments.of(NUMBER.isGreaterThan(101), "5"),
                Arguments.of(NUMBER.isAtLeast(101), "45"),
                Arguments.of(NUMBER.between(99, 101), "234"),
                Arguments.of(NUMBER.within(1, 100), "234"),
                Arguments.of(NUMBER.within(99, 0), "12"),
                Arguments.of(NUMBER.within(Tolerance.amount("0.01"), 99), "12"),
                Arguments.of(NUMBER.isAnyOf(0, 99, new BigDecimal("101.01")), "25"),
                Arguments.of(NUMBER.isEqualTo(FLOAT), "3"),
                Arguments.of(NUMBER.isLessThan(new BigDecimal("1E+30")), "12345"),
                Arguments.of(NUMBER.isAnyOf(FLOAT, 99), "23"),
                Arguments.of(DATE.isEqualTo(DAY), "3"),
                Arguments.of(DATE.isNotEqualTo(DAY), "1245"),
                Arguments.of(DATE.isEmpty(), "0"),
                Arguments.of(DATE.contains("03-1"), "345"),
                Arguments.of(DATE.isLessThan(DAY), "12"),
                Arguments.of(DATE.isAtMost(DAY), "123"),
                Arguments.of(DATE.isGreaterThan(DAY), "45"),
                Arguments.of(DATE.isAtLeast(DAY), "345"),
                Arguments.of(DATE.between(DAY.minusDays(1), DAY.plusDays(1)), "234"),
                Arguments.of(DATE.within(1, DAY), "234"),
                Arguments.of(TIME.isEqualTo(DAY), "2"),
                Arguments.of(TIME.isLessThan(DAY), "1"),
                Arguments.of(TIME.within(1, DAY), "1234"),
                Arguments.of(TIME.contains("T23:59:00"), "34"),
                Arguments.of(TIME.isGreaterThan(DATE), "1234"),
                Arguments.of(FLAG.isTrue(), "235"),
                Arguments.of(FLAG.isFalse(), "14"),
                Arguments.of(FLAG.isNotEqualTo(true), "14"),
                Arguments.of(FLOAT.isEqualTo(new BigDecimal("0.3")), "4"),
                Arguments.of(FLOAT.isEqualTo(FLOAT), "2345"),
                Arguments.of(FLOAT.isNotEqualTo(0), "1234"),
                Arguments.of(FLOAT.isAtMost(0), "5"),
                Arguments.of(FLOAT.isAnyOf(0), "5"),
                Arguments.of(FLAG.isTrue().or(TEXT.isEmpty()).and(NUMBER.isAtMost(99)), "12"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void holdsForTheseRows(Criterion criterion, String rows) {
        assertThat(matching(criterion).stream().mapToObj(Integer::toString).collect(Collectors.joining()))
                .isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Text | < <= > >= between within true false",
                "Number | startswith endswith true false",
                "Date | startswith endswith isAnyOf true false",
                "Time | startswith endswith isAnyOf true false",
                "Flag | contains startswith endswith isAnyOf < <= > >= between within"
            })
    void anOperatorOnTheWrongTypeIsRefused(String column, String refused) {
        List<Operator> operators =
                Arrays.stream(refused.split(" ")).map(Operator::of).toList();
        assertThat(Operator.forType(TABLE.columnType(column)))
                .doesNotContainAnyElementsOf(operators)
                .hasSize(Operator.values().length - operators.size());
        for (Operator operator : operators) {
            Object[] operands = Collections.nCopies(
                            operator == Operator.WITHIN || operator.takes(2) ? 2 : operator.takes(1) ? 1 : 0, 1)
                    .toArray();
            assertThatThrownBy(() -> matching(Field.of(column).is(operator, operands)))
                    .hasMessageStartingWith("The operator " + operator + " does not apply to \"" + column + "\"");
        }
    }

    @Test
    void aValueOfTheWrongTypeIsRefused() {
        assertThatThrownBy(() -> matching(DATE.isEqualTo(5)))
                .hasMessage("Cannot compare \"Date\" (DATE) with 5 (NUMBER).");
        assertThatThrownBy(() -> matching(NUMBER.isLessThan("x")))
                .hasMessageContaining("The text 'x' in row 1 is not a NUMBER.");
        assertThatThrownBy(() -> matching(NUMBER.within(Tolerance.days(1), 5)))
                .hasMessageContaining("does not apply to values that compare as NUMBER");
        assertThatThrownBy(() -> NUMBER.isEqualTo(null)).hasMessageContaining("isEmpty()");
        assertThatThrownBy(() -> NUMBER.is(Operator.BETWEEN, 1))
                .hasMessage("The operator between does not take 1 value.");
    }

    @Test
    void operatorsAreFoundByTheirSpellings() {
        assertThat(Operator.of("equals")).isEqualTo(Operator.of("=")).isEqualTo(Operator.EQUALS);
        assertThat(Operator.of("doesNotEqual")).isEqualTo(Operator.of("!=")).isEqualTo(Operator.DOES_NOT_EQUAL);
        assertThat(Operator.values()).allMatch(operator -> Operator.of(operator.toString()) == operator);
        assertThatThrownBy(() -> Operator.of("like")).hasMessageStartingWith("There is no operator 'like'.");
    }

    @Test
    void aCriterionPrintsAsItReads() {
        assertThat(Field.source1("A")
                        .isAnyOf("it's", "b")
                        .or(FLAG.isTrue())
                        .and(NUMBER.within(1, Field.source2("B")))
                        .and(DATE.between(DAY, DAY)))
                .hasToString(
                        "(source1.\"A\" isAnyOf ('it''s', 'b') OR \"Flag\" true) AND \"Number\" WITHIN 1 of source2.\"B\" AND \"Date\" between 2026-03-10 and 2026-03-10");
    }

    private static BitSet matching(Criterion criterion) {
        return RowFilter.matching(criterion, ColumnTable.of(TABLE), "The table", Job.start());
    }

    @Test
    void isAnyOfTakesACollection() {
        assertThat(Field.of("A").isAnyOf(List.of("x", "y")))
                .isEqualTo(Field.of("A").isAnyOf("x", "y"));
    }
}
