package dev.tieout.match.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.match.Tolerance;
import dev.tieout.table.Samples;
import dev.tieout.table.internal.column.WordColumn;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class WindowTest {
    private static final List<Long> REFERENCES = LongStream.of(
                    0, 1, 99, 86_400_000, 1L << 40, (1L << 61) / 250, 1L << 61, 1L << 62, Long.MAX_VALUE)
            .flatMap(value -> LongStream.of(value, value - 1, -value, -value - 1))
            .boxed()
            .toList();

    static Stream<Arguments> windows() {
        Stream<Window> numbers = Stream.of(
                        Tolerance.exact(),
                        Tolerance.within(250),
                        Tolerance.percent("1E-20"),
                        Tolerance.percent("1E+30"),
                        Tolerance.amount(5),
                        Tolerance.amount("5E+18"),
                        Tolerance.amount("1E+19"),
                        Tolerance.amount("1E+30"))
                .map(tolerance -> window(tolerance, 1, "UTC"));
        Stream<Window> times = Stream.of(Tolerance.days(1, 4), Tolerance.days(Integer.MAX_VALUE))
                .flatMap(days -> Stream.of("UTC", "America/New_York")
                        .map(zone -> window(days, Instant.ofEpochSecond(0, 1), zone)));
        return Stream.of(numbers, times, Stream.<Window>of(HalfLine.values()))
                .flatMap(windows -> windows)
                .map(Arguments::of);
    }

    private static Window window(Tolerance tolerance, Object sample, String zone) {
        return Window.of(tolerance, (WordColumn) Samples.column(sample), ZoneId.of(zone));
    }

    @ParameterizedTest
    @MethodSource("windows")
    void theBoundsInLongsAreTheExactOnesSaturated(Window window) {
        for (long reference : REFERENCES) {
            BigInteger exact = BigInteger.valueOf(reference);
            assertThat(new long[] {window.low(reference), window.high(reference)})
                    .as("around %d", reference)
                    .containsExactly(saturated(window.low(exact)), saturated(window.high(exact)));
        }
    }

    private static long saturated(BigInteger value) {
        return value.max(BigInteger.valueOf(Long.MIN_VALUE))
                .min(BigInteger.valueOf(Long.MAX_VALUE))
                .longValueExact();
    }

    @Test
    void aDayWithAClockChangeHasItsOwnLength() {
        Instant noon = Instant.parse("2026-03-08T17:00:00Z");
        Window day = window(Tolerance.days(0), noon, "America/New_York");

        assertThat(LongStream.of(day.low(noon.getEpochSecond()), day.high(noon.getEpochSecond()))
                        .mapToObj(Instant::ofEpochSecond))
                .containsExactly(Instant.parse("2026-03-08T05:00:00Z"), Instant.parse("2026-03-09T03:59:59Z"));
    }
}
