package dev.tieout.table.internal.column;

import static dev.tieout.table.Samples.cells;
import static dev.tieout.table.Samples.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.rows.Rows;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class AlignedTest {
    private static final LocalDate DAY = LocalDate.of(2026, 5, 1);

    private static Aligned align(Column left, Column right) {
        return Aligned.of(left, right, () -> "A", () -> "B");
    }

    static Stream<Arguments> unlikeTypesTakeOneForm() {
        return Stream.of(
                Arguments.of(column(1001, null, -5), column("x"), column("1001", null, "-5")),
                Arguments.of(column(new BigDecimal("1001.00")), column("x"), column("1001")),
                Arguments.of(column(new BigDecimal("1E+20")), column("x"), column("100000000000000000000")),
                Arguments.of(column(0.1, null), column(7), column(new BigDecimal("0.1"), null)),
                Arguments.of(column(7), column(0.5), column(7)),
                Arguments.of(column(DAY, null), column(DAY.atTime(9, 0)), column(DAY.atStartOfDay(), null)),
                Arguments.of(column(null, null), column(DAY), Column.ofNulls(ColumnType.DATE, 2)),
                Arguments.of(Column.ofNulls(ColumnType.DATE, 1), column("x"), Column.ofNulls(ColumnType.TEXT, 1)),
                Arguments.of(column(7), column(null, null), column(7)));
    }

    @ParameterizedTest
    @MethodSource
    void unlikeTypesTakeOneForm(Column given, Column other, Column expected) {
        for (Aligned aligned : List.of(align(given, other), align(other, given).swapped())) {
            assertThat(List.of(aligned.type(), aligned.right().type())).containsOnly(expected.type());
            assertThat(cells(aligned.left())).isEqualTo(cells(expected));
        }
    }

    static Stream<Arguments> otherMixesAreRefusedWithAValueThatDoesNotFit() {
        Column fraction = column(new BigDecimal("1.5"));
        return Stream.of(
                Arguments.of(
                        fraction,
                        column(null, "1.5", null, "007", "x"),
                        "(NUMBER) with B (TEXT). The text '007' in row 4 is not a NUMBER."),
                Arguments.of(
                        fraction,
                        column(null, "1.5"),
                        "(NUMBER) with B (TEXT). The text '1.5' in row 2 is not a NUMBER."),
                Arguments.of(
                        column("2026-05-01", "1 May"),
                        column(DAY),
                        "(TEXT) with B (DATE). The text '1 May' in row 2 is not a DATE."),
                Arguments.of(
                        column("TRUE", "yes"),
                        column(true),
                        "(TEXT) with B (BOOLEAN). The text 'yes' in row 2 is not a BOOLEAN."),
                Arguments.of(column(DAY), column(Instant.EPOCH), "(DATE) with B (TIMESTAMP_TZ)."));
    }

    @ParameterizedTest
    @MethodSource
    void otherMixesAreRefusedWithAValueThatDoesNotFit(Column left, Column right, String message) {
        assertThatThrownBy(() -> align(left, right)).hasMessage("Cannot compare A " + message);
    }

    @Test
    void whatIsNotFiniteStaysMarkedInTheRowsTaken() {
        Aligned taken = align(column(1.0, Double.NaN), column(Double.NEGATIVE_INFINITY, 2.0))
                .take(new int[] {1, 0, 1}, new int[] {1, 0});

        assertThat(Rows.of(taken.leftInvalid())).containsExactly(0, 2);
        assertThat(Rows.of(taken.rightInvalid())).containsExactly(1);
    }

    @Test
    void storedFloatsStayFloats() {
        assertThat(cells(Aligned.asStored(column(Double.NaN), column(1.0)).left()))
                .containsExactly(Double.NaN);
        assertThat(Aligned.asStored(column(1.0), column(1)).type()).isEqualTo(ColumnType.NUMBER);
    }

    @Test
    void onlyFiniteNumbersAreAmounts() {
        assertThat(cells(Numbers.finite(column(0.1, null), "A"))).containsExactly(new BigDecimal("0.1"), null);
        assertThat(Numbers.finite(column(null, null), "A").type()).isEqualTo(ColumnType.NUMBER);
        assertThatThrownBy(() -> Numbers.finite(column(Double.NaN), "A"))
                .hasMessage("Column \"A\" holds NaN in row 1, which cannot be added up.");
        assertThatThrownBy(() -> Numbers.finite(column(DAY), "A"))
                .hasMessage("Column \"A\" is DATE, but only numbers can be added up.");
    }
}
