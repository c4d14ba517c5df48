package dev.tieout.match.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FeeShapeTest {
    /** Tries every gap, as chance would. The share that is claimed must never be less than the one that is counted. */
    @Property(tries = 60, seed = "1")
    void noGapSeemsRarerThanItIs(@ForAll long seed) {
        Random random = new Random(seed);
        long first = 10L * random.nextInt(1000, 90_000) + 1;
        long second = random.nextInt(1000, 900_000);
        int reach = random.nextInt(1, 3000);

        double[] shares = IntStream.rangeClosed(1, reach)
                .mapToDouble(gap -> share(first, second, gap, reach))
                .sorted()
                .toArray();

        assertThat(IntStream.range(0, reach)).allMatch(i -> shares[i] >= (i + 1.0) / reach - 1e-9);
    }

    @ParameterizedTest
    @CsvSource({"1500, 0.02", "250, 0.04", "3322, 0.07", "0, 0"})
    void aRoundFeeOrRateIsRare(int gap, double most) {
        assertThat(share(41_213, 73_335, gap, 3400)).isLessThanOrEqualTo(most);
        assertThat(share(41_213, 73_335, 1501, 3400)).isGreaterThan(0.44);
    }

    @Test
    void aWholeGapBetweenPricesThatEndAlikeIsNotRare() {

        BigDecimal[] prices = {new BigDecimal("97.99"), new BigDecimal("112.99")};
        assertThat(new FeeShape(prices).shareAsSpecial(0, new int[] {1}, new BigDecimal("15.00"), 30))
                .isGreaterThanOrEqualTo(0.5);
    }

    /** All are in cents. */
    private static double share(long first, long second, int gap, int reach) {
        BigDecimal[] amounts = LongStream.of(first + second - gap, first, second)
                .mapToObj(cents -> BigDecimal.valueOf(cents, 2))
                .toArray(BigDecimal[]::new);
        return new FeeShape(amounts).shareAsSpecial(0, new int[] {1, 2}, BigDecimal.valueOf(gap, 2), reach / 100.0);
    }
}
