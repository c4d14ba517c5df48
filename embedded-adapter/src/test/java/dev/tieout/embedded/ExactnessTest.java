package dev.tieout.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.source.Dialect;
import dev.tieout.source.GuardedSql;
import dev.tieout.table.ColumnType;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Compares the engine with BigDecimal and java.time, on columns, so that DuckDB does the work. */
class ExactnessTest {
    private static final int ROWS = 200;

    private static Table over(Table table, String select) {
        GuardedSql sql = GuardedSql.of("SELECT " + select + " FROM t", Dialect.SNOWFLAKE);
        return Engine.SOURCE
                .execute(sql, Map.of("t", table), RunOptions.defaults())
                .table();
    }

    @Test
    void halvesAndVatAreRightToTheCentForEveryAmountUpToAThousand() {
        Table.Builder amounts = Table.builder().column("G", ColumnType.NUMBER);
        IntStream.rangeClosed(1, 100_000).forEach(cents -> amounts.row(BigDecimal.valueOf(cents, 2)));
        Table result = over(amounts.build(), "g, ROUND(g / 2, 2) AS half, ROUND(g * 19 / 100, 2) AS vat");
        assertThat(result.rowCount()).isEqualTo(100_000);
        List<BigDecimal> wrong = new ArrayList<>();
        for (int row = 0; row < result.rowCount(); row++) {
            BigDecimal gross = BigDecimal.valueOf(row + 1, 2);
            List<BigDecimal> expected = List.of(
                    gross.divide(BigDecimal.valueOf(2), 2, RoundingMode.HALF_UP),
                    gross.multiply(new BigDecimal("0.19")).setScale(2, RoundingMode.HALF_UP));
            if (!expected.equals(List.of(result.value(row, "HALF"), result.value(row, "VAT")))) {
                wrong.add(gross);
            }
        }
        assertThat(wrong).isEmpty();
    }

    @Property(seed = "41", tries = 120)
    void arithmeticHasSnowflakesScalesAtEveryWidth(
            @ForAll @IntRange(max = 12) int leadingA,
            @ForAll @IntRange(max = 13) int scaleA,
            @ForAll @IntRange(max = 12) int leadingB,
            @ForAll @IntRange(max = 13) int scaleB,
            @ForAll long seed) {
        Random random = new Random(seed);
        Table.Builder builder = Table.builder().column("A", ColumnType.NUMBER).column("B", ColumnType.NUMBER);
        for (int row = 0; row < ROWS; row++) {
            builder.row(number(random, leadingA, scaleA), number(random, leadingB, scaleB));
        }
        Table result = over(
                builder.build(),
                "a, b, a + b AS s, a - b AS d, a * b AS p, a / b AS q, a % b AS r, a < b AS l, ROUND(a, 2) AS n, TRUNC(a, 1) AS t, FLOOR(a) AS f");
        for (int row = 0; row < ROWS; row++) {
            BigDecimal a = (BigDecimal) result.value(row, "A");
            BigDecimal b = (BigDecimal) result.value(row, "B");
            assertThat(Stream.of("S", "D", "P", "Q", "R", "L", "N", "T", "F")
                            .map(cellsOf(result, row))
                            .toList())
                    .as("%s and %s", a, b)
                    .containsExactly(
                            a.add(b),
                            a.subtract(b),
                            a.multiply(b)
                                    .setScale(
                                            Math.min(scaleA + scaleB, Math.max(12, Math.max(scaleA, scaleB))),
                                            RoundingMode.HALF_UP),
                            a.divide(b, Math.max(scaleA, Math.min(scaleA + 6, 12)), RoundingMode.HALF_UP),
                            a.remainder(b).setScale(Math.max(scaleA, scaleB), RoundingMode.UNNECESSARY),
                            a.compareTo(b) < 0,
                            a.setScale(Math.min(2, scaleA), RoundingMode.HALF_UP),
                            a.setScale(Math.min(1, scaleA), RoundingMode.DOWN),
                            a.setScale(0, RoundingMode.FLOOR));
        }
    }

    @Property(seed = "42", tries = 60)
    void theLargestOfEachPartitionIsNullOrItsLargestNumber(
            @ForAll @IntRange(min = 1, max = 38) int digits, @ForAll @IntRange(max = 3) int scale) {
        BigDecimal largest = new BigDecimal(BigInteger.TEN.pow(digits).subtract(BigInteger.ONE), scale);
        Table table = Table.builder()
                .column("K", ColumnType.NUMBER)
                .column("A", ColumnType.NUMBER)
                .row(1, largest)
                .row(1, null)
                .row(1, largest)
                .row(2, largest.negate())
                .row(2, largest)
                .build();
        GuardedSql sql = GuardedSql.of(
                "SELECT * FROM t QUALIFY ROW_NUMBER() OVER (PARTITION BY k ORDER BY a DESC) = 1 ORDER BY k",
                Dialect.SNOWFLAKE);
        Table first = Engine.SOURCE
                .execute(sql, Map.of("t", table), RunOptions.defaults())
                .table();

        assertThat(IntStream.range(0, first.rowCount()).mapToObj(row -> first.value(row, "A")))
                .containsExactly(null, largest);
    }

    @Property(seed = "43", tries = 25)
    void aSumOfQuotientsIsExactForSmallAndLargeAmountsAlike(@ForAll @IntRange(max = 4) int scale, @ForAll long seed) {
        Random random = new Random(seed);
        BigDecimal factor = number(random, 2, random.nextInt(2)).abs().stripTrailingZeros();
        BigDecimal divisor = number(random, 3, random.nextInt(3)).abs();
        int quotientScale = scale + Math.max(0, factor.scale()) + 6;
        Table.Builder builder = Table.builder().column("A", ColumnType.NUMBER).row((Object) null);
        BigDecimal quotients = BigDecimal.ZERO;
        BigDecimal cents = BigDecimal.ZERO;
        for (int row = 0; row < ROWS; row++) {
            BigDecimal amount = number(random, 1 + random.nextInt(13), scale);
            BigDecimal quotient = amount.multiply(factor).divide(divisor, quotientScale, RoundingMode.HALF_UP);
            builder.row(amount);
            quotients = quotients.add(quotient);
            cents = cents.add(quotient.setScale(2, RoundingMode.HALF_UP));
        }

        String share = "a * " + factor.toPlainString() + " / " + divisor.toPlainString();
        Table result = over(builder.build(), "SUM(" + share + ") AS q, SUM(ROUND(" + share + ", 2)) AS c");

        assertThat(Stream.of("Q", "C").map(cellsOf(result, 0))).as(share).containsExactly(quotients, cents);
    }

    private static Function<String, Object> cellsOf(Table table, int row) {
        return column -> table.value(row, column);
    }

    /** Never zero, and often all nines or a power of two, which make carries and ties. */
    private static BigDecimal number(Random random, int leading, int scale) {
        BigInteger limit = BigInteger.TEN.pow(Math.max(1, leading + scale));
        BigInteger digits = switch (random.nextInt(4)) {
            case 0 -> limit.subtract(BigInteger.ONE);
            case 1 -> BigInteger.TWO.pow(random.nextInt(12)).mod(limit);
            default -> new BigInteger(1 + random.nextInt(90), random).mod(limit);
        };
        BigDecimal number = new BigDecimal(digits.max(BigInteger.ONE), scale);
        return random.nextBoolean() ? number : number.negate();
    }

    @Property(seed = "42", tries = 10)
    void timestampsKeepEveryNanosecondInEveryCentury(@ForAll long seed) {
        Random random = new Random(seed);
        Table.Builder builder =
                Table.builder().column("A", ColumnType.TIMESTAMP_NTZ).column("N", ColumnType.NUMBER);
        for (int row = 0; row < ROWS; row++) {
            long second = random.nextBoolean()
                    ? random.nextLong(-50_000_000_000L, 200_000_000_000L)
                    : random.nextLong(-200_000, 200_000);
            builder.row(
                    LocalDateTime.ofEpochSecond(second, random.nextInt(1_000_000_000), ZoneOffset.UTC),
                    random.nextInt(-50, 50));
        }
        Table result = over(builder.build(), """
                a, n, a::DATE AS d, HOUR(a) AS h, WEEK(a) AS w, DATE_TRUNC(minute, a) AS t, DATEADD(month, n, a) AS m,
                DATEADD(month, n, a::DATE) AS md, DATEDIFF(hour, a, DATEADD(hour, n, a)) AS dh, DATEDIFF(week, a, DATEADD(week, n, a)) AS dw,
                DATEDIFF(month, a, m) AS dm, TO_TIMESTAMP(TO_CHAR(a, 'YYYY-MM-DD HH24:MI:SS.FF')) AS back""");
        for (int row = 0; row < ROWS; row++) {
            LocalDateTime a = (LocalDateTime) result.value(row, "A");
            BigDecimal n = (BigDecimal) result.value(row, "N");
            assertThat(Stream.of("D", "H", "W", "T", "M", "MD", "DH", "DW", "DM", "BACK")
                            .map(cellsOf(result, row))
                            .toList())
                    .containsExactly(
                            a.toLocalDate(),
                            BigDecimal.valueOf(a.getHour()),
                            BigDecimal.valueOf(a.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR)),
                            a.truncatedTo(ChronoUnit.MINUTES),
                            a.plusMonths(n.intValue()),
                            a.toLocalDate().plusMonths(n.intValue()),
                            n,
                            n,
                            n,
                            a);
        }
    }
}
