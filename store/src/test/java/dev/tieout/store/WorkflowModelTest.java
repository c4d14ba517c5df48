package dev.tieout.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.filter.Criterion;
import dev.tieout.filter.Field;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Tolerance;
import dev.tieout.reconcile.Adjustment;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Refresh;
import dev.tieout.reconcile.Remainder;
import dev.tieout.reconcile.RowStatus;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.SubStatus;
import dev.tieout.reconcile.Totals;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.testing.Tables;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

/** Three writers apply rules, decide, refresh, save and load in any order. */
class WorkflowModelTest {
    private static final MatchSpec SPEC = MatchSpec.on("Ref")
            .and("Amount", Tolerance.amount(1))
            .then(MatchSpec.on("Ref").andSums("Amount"));

    private Path folder;
    private Store store;

    @BeforeProperty
    void open() throws IOException {
        folder = Files.createTempDirectory("tieout");
        store = Store.open(folder.resolve("model.db"));
    }

    @AfterProperty
    void close() throws IOException {
        store.close();
        try (Stream<Path> files = Files.list(folder)) {
            files.forEach(file -> file.toFile().delete());
        }
        Files.delete(folder);
    }

    @Property(tries = 120, seed = "17")
    void theLawsHoldWhateverIsDone(@ForAll long seed) {
        Random random = new Random(seed);
        Shelf<Reconciliation> shelf = store.reconciliations();
        String name = "books " + UUID.randomUUID();
        List<Table> files = Stream.generate(() -> table(random)).limit(4).toList();
        shelf.save(name, Reconciliation.of(files.get(0), files.get(1), SPEC));
        Reconciliation stored = shelf.load(name);
        Reconciliation[] writers = {stored, stored, stored};
        for (int step = 0; step < 40; step++) {
            int writer = random.nextInt(3) * random.nextInt(2);
            Reconciliation before = writers[writer];
            if (random.nextInt(3) > 0) {
                writers[writer] = change(before, files, random);
                checkStep(before, writers[writer]);
                assertThat(files).contains(writers[writer].source1(), writers[writer].source2());
                continue;
            }
            boolean isAlone = before.history().size() >= stored.history().size()
                    && before.history().subList(0, stored.history().size()).equals(stored.history());
            try {
                shelf.save(name, before);
            } catch (TieoutException conflict) {
                assertThat(conflict.code()).isEqualTo(Code.CONFLICT);
                assertThat(isAlone).isFalse();
            }
            writers[writer] = shelf.load(name);
            checkStep(stored, writers[writer]);
            assertThat(files).contains(writers[writer].source1(), writers[writer].source2());
            stored = writers[writer];
            if (isAlone) {
                assertThat(stored).isEqualTo(before);
                assertThat(List.of(
                                stored.verdict(), stored.annotations(), stored.adjustments(), stored.refreshReport()))
                        .isEqualTo(List.of(
                                before.verdict(), before.annotations(), before.adjustments(), before.refreshReport()));
            }
        }
    }

    private static Reconciliation change(Reconciliation now, List<Table> files, Random random) {
        List<String> known = Tables.column(now.rows(), "ID");
        long[] ids = random.ints(2 + random.nextInt(2), 0, known.size())
                .mapToLong(i -> Long.parseLong(known.get(i)))
                .toArray();
        long matchId = now.row(ids[0]).matchId().orElse(0);
        try {
            return switch (random.nextInt(15)) {
                case 0, 1 -> now.by("ana", "note").matchManually(ids);
                case 2 -> now.mark(random.nextBoolean() ? Status.RESOLVED : Status.OPEN, ids[0]);
                case 3 -> now.mark(SubStatus.ON_HOLD, ids[0]);
                case 4 -> now.undoMatch(matchId);
                case 5 -> now.adjust(matchId, Adjustment.FEE);
                case 6, 7 -> now.apply(List.of(rule(random)));
                case 8 -> now.restoreDecisions();
                case 9 -> now.rematch();
                case 10, 11, 12 -> now.matchPartly(ids[0], ids[1]);
                default -> {
                    Refresh refresh =
                            Refresh.of(files.get(2 * random.nextInt(2)), files.get(1 + 2 * random.nextInt(2)));
                    refresh = random.nextBoolean() ? refresh.trackedBy("Ref") : refresh.applying(List.of(rule(random)));
                    Reconciliation once = now.refresh(refresh);
                    Reconciliation twice = once.refresh(refresh);
                    assertThat(List.of(twice.rows(), twice.annotations(), twice.verdict()))
                            .isEqualTo(List.of(once.rows(), once.annotations(), once.verdict()));
                    assertThat(twice.history())
                            .hasSize(once.history().size() + 1)
                            .last()
                            .matches(entry -> entry.effects().isIdle());
                    yield random.nextBoolean() ? once : twice;
                }
            };
        } catch (TieoutException refused) {
            assertThat(refused.code()).isEqualTo(Code.ACTION_REFUSED);
            return now;
        }
    }

    private static void checkStep(Reconciliation before, Reconciliation after) {
        Set<Long> named = after.history().stream()
                .skip(before.history().size())
                .flatMap(entry -> Stream.concat(
                        entry.rowIds().stream(),
                        Lists.plus(entry.effects().remainders(), entry.effects().rejoined()).stream()
                                .map(Remainder::id)))
                .collect(Collectors.toSet());
        Map<Long, String> was = statuses(before);
        Map<Long, String> is = statuses(after);
        Stream.concat(was.keySet().stream(), is.keySet().stream())
                .filter(id -> !Objects.equals(was.get(id), is.get(id)))
                .forEach(id ->
                        assertThat(named).as("the rows that the history names").contains(id));

        Map<Long, BigDecimal> byMatch = new TreeMap<>();
        Table rows = after.rows(Status.MATCHED);
        for (int i = 0; i < rows.rowCount(); i++) {
            BigDecimal amount = rows.row(i).number("Amount");
            byMatch.merge(
                    rows.row(i).number("MATCH_ID").longValue(),
                    rows.row(i).text("MATCH_SIDE").equals("source1") ? amount : amount.negate(),
                    BigDecimal::add);
        }
        byMatch.keySet().forEach(id -> {
            assertThat(after.rowsOfMatch(id)).hasSizeGreaterThan(1);
            // A Match Id may lose rows, but never comes to mean others.
            assertThat(before.rowsOfMatch(id).isEmpty()
                            || before.rowsOfMatch(id).containsAll(after.rowsOfMatch(id)))
                    .isTrue();
        });
        after.remainders()
                .forEach(left -> assertThat(after.row(left.id()).source())
                        .isEqualTo(after.row(left.parentId()).source()));
        Totals bridge = after.totals();
        BigDecimal notMatched = Stream.of(Status.OPEN, Status.KNOWN_EXCEPTION, Status.RESOLVED)
                .map(status -> bridge.source1(status).subtract(bridge.source2(status)))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        assertThat(bridge.absorbed().add(notMatched))
                .isEqualByComparingTo(
                        after.source1().sum("Amount").subtract(after.source2().sum("Amount")));
        assertThat(bridge.tolerated()
                        .add(after.adjustments().sum("DIFFERENCE"))
                        .add(after.unexplained().sum("DIFFERENCE")))
                .isEqualByComparingTo(bridge.absorbed())
                .isEqualByComparingTo(byMatch.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add));
        Set<Long> listed = Stream.of(after.unexplained(), after.adjustments())
                .flatMap(table -> Tables.column(table, "MATCH_ID").stream())
                .map(Long::valueOf)
                .collect(Collectors.toSet());
        byMatch.forEach((id, difference) -> assertThat(
                        listed.contains(id) || difference.abs().compareTo(BigDecimal.ONE) <= 0)
                .isTrue());
    }

    private static Map<Long, String> statuses(Reconciliation result) {
        return Tables.column(result.rows(), "ID").stream()
                .map(id -> result.row(Long.parseLong(id)))
                .collect(Collectors.toMap(
                        RowStatus::id, row -> row.status() + " " + row.subStatus() + " " + row.matchId()));
    }

    private static Rule rule(Random random) {
        Rule.Draft rule = random.nextBoolean()
                ? Rule.named("any " + random.nextInt(2))
                : Rule.named("open").onlyOpen();
        Status status = Status.values()[random.nextInt(4)];
        Criterion link = Field.source1("Ref").isEqualTo(Field.source2("Ref"));
        return rule.priority(random.nextInt(3))
                .when(
                        status == Status.MATCHED || random.nextBoolean()
                                ? link
                                : Field.source1("Amount").isEqualTo(random.nextInt(8)))
                .setTo(status);
    }

    private static Table table(Random random) {
        return Tables.of(
                "Ref, Amount:NUMBER",
                Stream.generate(() -> (char) ('a' + random.nextInt(5)) + ", " + random.nextInt(8))
                        .limit(4 + random.nextInt(6))
                        .toArray(String[]::new));
    }

    @Property(tries = 1)
    void twoWritersRemaindersGetDifferentIds() {
        Shelf<Reconciliation> shelf = store.reconciliations();
        shelf.save(
                "parts",
                Reconciliation.of(
                        Tables.of("Ref, Amount:NUMBER", "a, 1000", "b, 500"),
                        Tables.of("Ref, Amount:NUMBER", "x, 400", "y, 100"),
                        SPEC));
        Reconciliation first = shelf.load("parts").matchPartly(1, 3);
        Reconciliation second = shelf.load("parts").matchPartly(2, 4);
        shelf.save("parts", first);
        shelf.save("parts", second);

        assertThat(shelf.load("parts").remainders())
                .extracting(Remainder::toString)
                .containsExactly("Row 6: 400 left of row 2", "Row 7: 600 left of row 1");
        assertThat(shelf.load("parts").rows(Status.OPEN).sum("Amount")).isEqualByComparingTo("1000");
        assertThatThrownBy(() -> shelf.load("parts").mark(Status.RESOLVED, 5)).hasMessageContaining("5");
        assertThatThrownBy(() -> shelf.save("parts", first.mark(Status.RESOLVED, 5)))
                .hasMessageContaining("the remainder that was row 5 has another ID now");
        assertThatThrownBy(() -> shelf.save("parts", second.by("bo", "Chase it").comment(5)))
                .hasMessageContaining("the remainder that was row 5 has another ID now");

        Reconciliation merged = shelf.load("parts");
        shelf.save("parts", merged.undoMatch(merged.row(1).matchId().orElseThrow()));
        assertThat(shelf.load("parts").remainders()).extracting(Remainder::id).containsExactly(6L);
    }

    @Property(tries = 1)
    void aRemainderThatWasWorkedOnKeepsItsIdAndTheOtherWriterIsRefused() {
        Shelf<Reconciliation> shelf = store.reconciliations();
        Reconciliation start = Reconciliation.of(
                Tables.of("Ref, Amount:NUMBER", "a, 1000", "b, 500"),
                Tables.of("Ref, Amount:NUMBER", "x, 400", "y, 100"),
                SPEC);
        shelf.save("worked", start);
        shelf.save("worked", start.matchPartly(1, 3).by("al", "Chase it").comment(5));

        assertThatThrownBy(() -> shelf.save("worked", start.matchPartly(2, 4)))
                .hasMessageContaining("someone else left a remainder as row 5 meanwhile");
        assertThat(shelf.load("worked").remainders()).extracting(Remainder::id).containsExactly(5L);
    }

    @Property(tries = 1)
    void aYearOfRefreshesWithTheSameRowsStoresNextToNothing() throws IOException {
        Table rows = Tables.of(
                "Ref, Amount:NUMBER",
                IntStream.range(0, 20_000).mapToObj(i -> "R" + i + ", " + i).toArray(String[]::new));
        Shelf<Reconciliation> shelf = store.reconciliations();
        Reconciliation books = Reconciliation.of(rows, rows, MatchSpec.on("Ref"))
                .apply(List.of(Rule.named("All")
                        .when(Field.of("Amount").isGreaterThan(0))
                        .setTo(SubStatus.ON_HOLD)));
        shelf.save("year", books);
        Reconciliation colleague = shelf.load("year").mark(Status.RESOLVED, 2);
        long before = bytesStored();
        for (int day = 0; day < 365; day++) {
            books = books.refresh(rows, rows);
        }
        shelf.save("year", books);
        shelf.save("year", colleague);

        assertThat(bytesStored() - before).isLessThan(365 * 800L);
        assertThat(shelf.load("year").history()).hasSize(2 + 365 + 1);
    }

    private long bytesStored() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.mapToLong(file -> file.toFile().length()).sum();
        }
    }
}
