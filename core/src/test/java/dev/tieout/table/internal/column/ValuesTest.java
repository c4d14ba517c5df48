package dev.tieout.table.internal.column;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException.Code;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ValuesTest {
    static Stream<Arguments> aValueHasOneTypeAndOneText() {
        OffsetDateTime noon = OffsetDateTime.parse("2026-05-01T12:00+02:00");
        return Stream.of(
                Arguments.of('c', ColumnType.TEXT, "c"),
                Arguments.of(new UUID(0, 1), ColumnType.TEXT, "00000000-0000-0000-0000-000000000001"),
                Arguments.of(ChronoUnit.DAYS, ColumnType.TEXT, "DAYS"),
                Arguments.of((byte) 1, ColumnType.NUMBER, "1"),
                Arguments.of((short) 2, ColumnType.NUMBER, "2"),
                Arguments.of(Long.MIN_VALUE, ColumnType.NUMBER, "-9223372036854775808"),
                Arguments.of(BigInteger.TEN.pow(20), ColumnType.NUMBER, "100000000000000000000"),
                Arguments.of(new BigDecimal("1E-7"), ColumnType.NUMBER, "0.0000001"),
                Arguments.of(0.1f, ColumnType.FLOAT, "0.1"),
                Arguments.of(1e-7, ColumnType.FLOAT, "0.0000001"),
                Arguments.of(Double.NaN, ColumnType.FLOAT, "NaN"),
                Arguments.of(noon, ColumnType.TIMESTAMP_TZ, "2026-05-01T10:00:00Z"),
                Arguments.of(noon.toZonedDateTime(), ColumnType.TIMESTAMP_TZ, "2026-05-01T10:00:00Z"),
                Arguments.of(noon.toLocalDateTime(), ColumnType.TIMESTAMP_NTZ, "2026-05-01T12:00:00"));
    }

    @ParameterizedTest
    @MethodSource
    void aValueHasOneTypeAndOneText(Object value, ColumnType type, String text) {
        assertThat(Values.typeOfValue(value)).isEqualTo(type);
        assertThat(Values.text(Values.canonical(value))).isEqualTo(text);
    }

    @Test
    void whatNoColumnHoldsIsRefused() {
        assertThatThrownBy(() -> Values.canonical(Duration.ZERO))
                .hasMessageStartingWith("No column type holds a " + Duration.class.getName() + ".");
        assertThatThrownBy(() -> Values.forCell("1.5", ColumnType.NUMBER, "A", 2))
                .hasMessage("Row 3: column \"A\" is NUMBER, but 1.5 is a String. Write new BigDecimal(\"1.5\").");
        assertThatThrownBy(() -> Values.forCell(true, ColumnType.NUMBER, "A", 0))
                .hasMessageEndingWith("is a Boolean.");
        assertThatThrownBy(() -> Values.forCell("x", ColumnType.DATE, "A", 0)).hasMessageEndingWith("is a String.");
        assertThatThrownBy(() -> Values.forCell("😀\uDE00", ColumnType.TEXT, "A", 2))
                .hasMessageStartingWith("Row 3: the text in column \"A\" holds half");
    }

    @ParameterizedTest
    @CsvSource({"1E+399, 1E+400", "1E-400, 1E-401"})
    void aNumberHas400DigitsOnEachSide(BigDecimal last, BigDecimal tooLong) {
        assertThat(Values.withinLimit(last)).isSameAs(last);
        assertThatThrownBy(() -> Values.withinLimit(tooLong)).hasFieldOrPropertyWithValue("code", Code.LIMIT_EXCEEDED);
    }

    @ParameterizedTest
    @CsvSource({
        "2e23, 2E+23",
        "0.1, 0.1",
        "0.30000000000000004, 0.30000000000000004",
        "4.9e-324, 5E-324",
        "1e15, 1E+15",
        "100, 100",
        "-12.345, -12.345",
        "5.684341886080802e-14, 5.684341886080802E-14"
    })
    void aDoubleIsItsShortestDecimal(double value, BigDecimal shortest) {
        assertThat(Values.shortestDecimal(value)).isEqualTo(shortest);
    }

    @Test
    void onlyAnInstantsDayDependsOnTheZone() {
        ZoneId tokyo = ZoneId.of("Asia/Tokyo");
        LocalDateTime late = LocalDateTime.parse("2026-05-01T23:00");

        assertThat(Stream.of(late, late.toInstant(ZoneOffset.UTC), Instant.MIN, Instant.MAX)
                        .map(time -> Values.day(time, tokyo)))
                .containsExactly(LocalDate.of(2026, 5, 1), LocalDate.of(2026, 5, 2), LocalDate.MIN, LocalDate.MAX);
    }
}
