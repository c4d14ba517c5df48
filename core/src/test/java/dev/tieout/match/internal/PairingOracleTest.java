package dev.tieout.match.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.match.MatchSpec;
import dev.tieout.match.Pass;
import dev.tieout.match.Reason;
import dev.tieout.match.Tolerance;
import dev.tieout.match.internal.Pairing.Miss;
import dev.tieout.table.ColumnType;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PairingOracleTest {
    @Property(seed = "1")
    void pairsAreThoseOfBruteForce(@ForAll long seed) {
        RandomTables random = new RandomTables(seed);
        check(random, random.table(14), random.table(14), random.pairs());
    }

    @Property(tries = 100, seed = "2")
    void pairsInDeepTreesAreThoseOfBruteForce(@ForAll long seed) {
        RandomTables random = new RandomTables(seed);
        check(random, random.table(110), random.table(110), random.pairs());
    }

    @Property(tries = 150, seed = "21")
    void aRowIsToldOfATakenCandidateExactlyIfItHasOne(@ForAll long seed) {
        RandomTables random = new RandomTables(seed);
        ColumnTable left = ColumnTable.of(random.table(40));
        ColumnTable right = ColumnTable.of(random.table(40));
        MatchSpec spec = random.pairs();
        NaiveMatcher naive = new NaiveMatcher(left, right);
        int[] matches = Pairing.match(left, right, spec, Job.start()).matchOfRow();
        int[] open = Rows.where(matches.length, row -> matches[row] == 0);
        for (int row : open) {
            int[] candidates = Rows.where(
                    matches.length,
                    other -> (other < left.rowCount()) != (row < left.rowCount())
                            && naive.holds(spec.passes().get(0), Math.min(row, other), Math.max(row, other)));
            Miss miss = Misses.explain(left, right, spec, open, new int[0], new int[] {row}, Job.start())
                    .get(0);

            assertThat(Set.of(Reason.TAKEN, Reason.SURPLUS_DUPLICATE).contains(miss.reason()))
                    .isEqualTo(candidates.length > 0 && IntStream.of(candidates).allMatch(other -> matches[other] > 0));
        }
    }

    @Property(seed = "3")
    void sumsAreThoseOfBruteForce(@ForAll long seed) {
        RandomTables random = new RandomTables(seed);
        check(random, random.table(12), random.table(12), random.sums());
    }

    @Property(tries = 20, seed = "13")
    void subsetsInDeepTreesAreThoseOfBruteForce(@ForAll long seed) {
        RandomTables random = new RandomTables(seed);
        check(
                random,
                random.table(60),
                random.table(60),
                MatchSpec.on("Day", Tolerance.days(1)).andSubsets("Fee", 2).ignoringChance());
    }

    @Property(seed = "4")
    void subsetsAreThoseOfBruteForce(@ForAll long seed) {
        RandomTables random = new RandomTables(seed);
        check(random, random.table(9), random.table(9), random.subsets(false));
    }

    @Property(tries = 200, seed = "7")
    void chanceOnlyTakesMatchesAwayAndMindsNoRowOrder(@ForAll long seed) {
        RandomTables random = new RandomTables(seed);
        Table left = random.table(24);
        Table right = random.table(24);
        MatchSpec spec = random.subsets(true);
        Set<Set<Integer>> matches = engine(left, right, spec, 1);
        assertThat(engine(left, right, spec.ignoringChance(), 1).containsAll(matches))
                .isTrue();
        checkOtherOrder(random, left, right, spec, matches);
    }

    @Property(tries = 500, seed = "8")
    void reversalsAreThoseOfBruteForce(@ForAll long seed) {
        RandomTables random = new RandomTables(seed);
        check(random, random.table(20), random.table(20), random.reversals());
    }

    @Property(tries = 500, seed = "9")
    void groupsAreThoseOfBruteForce(@ForAll long seed) {
        RandomTables random = new RandomTables(seed);
        check(random, random.table(14), random.table(14), random.groups());
    }

    @Property(tries = 500, seed = "10")
    void referencesInTextsAreThoseOfBruteForce(@ForAll long seed) {
        RandomTables random = new RandomTables(seed);
        check(random, random.table(10), random.table(10), random.mentions());
    }

    @Property(seed = "5")
    void laterPassesSeeOnlyWhatIsLeft(@ForAll long seed) {
        RandomTables random = new RandomTables(seed);
        check(
                random,
                random.table(10),
                random.table(10),
                random.pairs()
                        .then(random.reversals())
                        .then(random.sums())
                        .then(random.groups())
                        .then(random.subsets(false))
                        .then(random.mentions())
                        .then(random.pairs()));
    }

    /** Many copies of a small case, kept apart by one more key, reach the partitioned and parallel code. */
    @Property(tries = 12, seed = "6")
    void largeInputsGiveTheOraclesMatchesOnAnyNumberOfThreads(@ForAll long seed) {
        RandomTables random = new RandomTables(seed);
        Table left = random.table(40);
        Table right = random.table(40);
        MatchSpec spec = seed % 4 == 0 ? random.sums() : random.pairs();
        int copies = 1500;
        Set<Set<Integer>> expected = new HashSet<>();
        for (Set<Integer> match : new NaiveMatcher(left, right).match(spec)) {
            for (int i = 0; i < copies; i++) {
                int copy = i;
                expected.add(match.stream().map(row -> row * copies + copy).collect(Collectors.toSet()));
            }
        }
        for (int threads : new int[] {1, 3}) {
            assertThat(engine(repeated(left, copies), repeated(right, copies), spec.and("Copy"), threads)
                            .equals(expected))
                    .as("%s on %d threads", spec, threads)
                    .isTrue();
        }
    }

    private static Table repeated(Table table, int copies) {
        int rows = table.rowCount() * copies;
        return ColumnTable.of(table)
                .take(IntStream.range(0, rows).map(row -> row / copies).toArray())
                .with(
                        "Copy",
                        Column.of(
                                ColumnType.NUMBER,
                                IntStream.range(0, rows)
                                        .mapToObj(row -> row % copies)
                                        .toList()));
    }

    private static void check(RandomTables random, Table left, Table right, MatchSpec spec) {
        Set<Set<Integer>> matches = engine(left, right, spec, 1);
        assertThat(matches)
                .as(() -> spec + "\n" + left + "\n" + right)
                .isEqualTo(new NaiveMatcher(left, right).match(spec));

        checkOtherOrder(random, left, right, spec, matches);

        Set<Integer> matched = matches.stream().flatMap(Set::stream).collect(Collectors.toSet());
        int[] open = Rows.where(left.rowCount() + right.rowCount(), row -> !matched.contains(row));
        List<Miss> misses =
                Misses.explain(ColumnTable.of(left), ColumnTable.of(right), spec, open, new int[0], open, Job.start());
        assertThat(misses).hasSize(open.length);
        if (spec.passes().size() == 1 && !(spec.passes().get(0).mode() instanceof Pass.Mode.Subsets)) {
            assertThat(misses).noneMatch(miss -> miss.reason() == Reason.REOPENED);
        }
    }

    private static void checkOtherOrder(
            RandomTables random, Table left, Table right, MatchSpec spec, Set<Set<Integer>> matches) {
        Table shuffledLeft = ColumnTable.of(left).take(random.shuffled(left.rowCount()));
        Table shuffledRight = ColumnTable.of(right).take(random.shuffled(right.rowCount()));
        assertThat(contents(engine(shuffledLeft, shuffledRight, spec, 2), shuffledLeft, shuffledRight))
                .isEqualTo(contents(matches, left, right));
    }

    private static List<String> contents(Set<Set<Integer>> matches, Table left, Table right) {
        NaiveMatcher rows = new NaiveMatcher(left, right);
        return matches.stream()
                .map(match -> match.stream()
                        .map(row -> (row < left.rowCount() ? "L" : "R") + rows.cells(row))
                        .sorted()
                        .toList()
                        .toString())
                .sorted()
                .toList();
    }

    private static Set<Set<Integer>> engine(Table left, Table right, MatchSpec spec, int threads) {
        Pairing.Matches found = Pairing.match(
                ColumnTable.of(left),
                ColumnTable.of(right),
                spec,
                Job.start(RunOptions.defaults().withThreads(threads)));
        int[] matchOfRow = found.matchOfRow();
        // A row that is settled alone counts as a match of one.
        found.aloneOfPass().stream()
                .flatMapToInt(IntStream::of)
                .forEach(row -> matchOfRow[row] = matchOfRow.length + 1 + row);
        assertThat(matchOfRow).hasSize(left.rowCount() + right.rowCount());
        return new HashSet<>(IntStream.range(0, matchOfRow.length)
                .filter(row -> matchOfRow[row] > 0)
                .boxed()
                .collect(Collectors.groupingBy(row -> matchOfRow[row], Collectors.toSet()))
                .values());
    }
}
