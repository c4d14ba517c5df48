package dev.tieout.match.internal;

import dev.tieout.match.Condition;
import dev.tieout.match.Ignore;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Pass;
import dev.tieout.match.Tolerance;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Small value ranges, so that NULLs, duplicates, ties, negatives, zeros and mixed scales all come up often. */
final class RandomTables {
    private static final List<String> KEYS =
            List.of("a", "A", "a ", "b", "a longer key than two words", "A LONGER key than two words");
    private static final List<ZoneId> ZONES =
            List.of(ZoneOffset.UTC, ZoneId.of("America/New_York"), ZoneId.of("Asia/Tokyo"));

    private final Random random;
    private final int spread;
    private final BigDecimal offset;
    private final Instant firstInstant;

    RandomTables(long seed) {
        random = new Random(seed);
        spread = pick(List.of(2, 5, 40));
        offset = new BigDecimal(pick(List.of("0", "0", "0", "100", "1E+36", "-1E+36", "92233720368547758.07")));
        firstInstant =
                Instant.parse(pick(List.of("2026-03-07T00:00:00Z", "1969-12-30T00:00:00Z", "9999-01-01T00:00:00Z")));
    }

    Table table(int mostRows) {
        Table.Builder table = Table.builder()
                .column("Note", ColumnType.TEXT)
                .column("Key", ColumnType.TEXT)
                .column("Amount", ColumnType.NUMBER)
                .column("Fee", ColumnType.NUMBER)
                .column("Day", ColumnType.DATE)
                .column("At", ColumnType.TIMESTAMP_TZ)
                .column("Memo", ColumnType.TEXT);
        int largestScale = random.nextInt(3);
        for (int rows = random.nextInt(mostRows + 1); rows > 0; rows--) {
            table.row(
                    orNull(pick(KEYS)),
                    orNull(pick(KEYS)),
                    orNull(number(largestScale).add(random.nextInt(4) > 0 ? offset : BigDecimal.ZERO)),
                    orNull(number(0)),
                    orNull(LocalDate.of(2026, 1, 1).plusDays(random.nextInt(spread))),
                    orNull(firstInstant
                            .plus(7L * random.nextInt(2 * spread), ChronoUnit.HOURS)
                            .plusNanos(largestScale == 2 ? random.nextInt(2) : 0)),
                    orNull(pick(List.of("ab", "paid", "b")) + " " + pick(KEYS)));
        }
        return table.build();
    }

    MatchSpec pairs() {
        List<Condition> all = new ArrayList<>(List.of(
                key(),
                signed(on("Amount", numeric())),
                on("Fee", numeric()),
                on("Day", calendar()),
                on("At", calendar())));
        Collections.shuffle(all, random);
        MatchSpec spec = sometimesWithNulls(
                MatchSpec.on(all.subList(0, 1 + random.nextInt(4))).inZone(pick(ZONES)));
        return random.nextInt(5) == 0 ? spec.uniqueOnly() : spec;
    }

    MatchSpec sums() {
        Condition amount = signed(on(pick(List.of("Amount", "Fee")), numeric()));
        return withMode(List.of(key()), new Pass.Mode.Sums(amount, random.nextBoolean()));
    }

    MatchSpec subsets(boolean weighsChance) {
        Condition amount =
                signed(on(pick(List.of("Amount", "Fee")), random.nextBoolean() ? Tolerance.exact() : numeric()));
        return withMode(
                List.of(random.nextBoolean() ? key() : on("Day", calendar())),
                new Pass.Mode.Subsets(amount, 1 + random.nextInt(4), 1_000_000, weighsChance));
    }

    MatchSpec reversals() {
        Condition days = on("Day", pick(List.of(Tolerance.days(0, 2), Tolerance.days(-3, 1), Tolerance.within(1))));
        String amount = pick(List.of("Amount", "Fee"));
        return withMode(
                pick(List.of(List.of(key()), List.of(days), List.of(key(), days))),
                new Pass.Mode.Reversals(amount, amount));
    }

    MatchSpec groups() {
        List<Condition> conditions = new ArrayList<>(List.of(key(), on("Day", calendar()), on("At", calendar())));
        conditions.removeIf(condition -> random.nextInt(3) > 0);
        conditions.add(random.nextInt(conditions.size() + 1), signed(on("Amount", numeric())));
        return withMode(conditions, new Pass.Mode.Groups(1 + random.nextInt(2), "Note", ""));
    }

    MatchSpec mentions() {
        Tolerance spelling = key().tolerance();
        Condition search = random.nextBoolean()
                ? new Condition("Key", "Memo", spelling, Condition.Relation.INSIDE_SOURCE2)
                : new Condition("Memo", "Key", spelling, Condition.Relation.INSIDE_SOURCE1);
        Pass.Mode mode = pick(List.of(
                new Pass.Mode.Pairs(), new Pass.Mode.UniquePairs(), new Pass.Mode.Sums(on("Amount", numeric()))));
        Condition other = mode instanceof Pass.Mode.Sums ? on("Fee", Tolerance.exact()) : on("Fee", numeric());
        return withMode(random.nextInt(3) == 0 ? List.of(search) : List.of(search, other), mode);
    }

    private MatchSpec withMode(List<Condition> conditions, Pass.Mode mode) {
        return sometimesWithNulls(MatchSpec.of(List.of(new Pass("", conditions, mode, false, pick(ZONES)))));
    }

    private Condition signed(Condition condition) {
        return random.nextInt(3) > 0
                ? condition
                : condition.with(pick(List.of(Condition.Relation.SOURCE1_NEGATED, Condition.Relation.SOURCE2_NEGATED)));
    }

    int[] shuffled(int rows) {
        List<Integer> order = new ArrayList<>(IntStream.range(0, rows).boxed().toList());
        Collections.shuffle(order, random);
        return order.stream().mapToInt(row -> row).toArray();
    }

    private MatchSpec sometimesWithNulls(MatchSpec spec) {
        return random.nextInt(3) == 0 ? spec.nullsMatch() : spec;
    }

    private Condition key() {
        return on("Key", pick(List.of(Tolerance.exact(), Tolerance.ignoring(Ignore.CASE, Ignore.SPACES))));
    }

    private Tolerance numeric() {
        return pick(List.of(
                Tolerance.exact(),
                Tolerance.within(0),
                Tolerance.within(1),
                Tolerance.within(30),
                Tolerance.within(100),
                Tolerance.percent("12.5"),
                Tolerance.percent("250"),
                Tolerance.amount("0.015"),
                Tolerance.amount("2"),
                Tolerance.amount("1E+40")));
    }

    private Tolerance calendar() {
        return pick(List.of(
                Tolerance.exact(),
                Tolerance.within(1),
                Tolerance.days(0),
                Tolerance.days(3),
                Tolerance.days(1, 4),
                Tolerance.days(-2, 0),
                Tolerance.days(-3, -1),
                Tolerance.days(Integer.MAX_VALUE)));
    }

    private static Condition on(String column, Tolerance tolerance) {
        return new Condition(column, column, tolerance);
    }

    private BigDecimal number(int largestScale) {
        return BigDecimal.valueOf(random.nextInt(2 * spread + 1) - spread, random.nextInt(largestScale + 1));
    }

    private Object orNull(Object value) {
        return random.nextInt(12) == 0 ? null : value;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
