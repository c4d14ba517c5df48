package dev.tieout.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.check.Observation;
import dev.tieout.filter.Field;
import dev.tieout.match.MatchSpec;
import dev.tieout.publish.Answer;
import dev.tieout.query.QuerySpec;
import dev.tieout.reconcile.Overview;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.internal.ContentDigest;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Progress;
import dev.tieout.table.RunOptions;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.testing.Jvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** What a store must do on any database. */
abstract class StoreContract extends CloseContract {
    @Property(tries = 25, seed = "12")
    void definitionsLoadBackEqual(@ForAll long seed) {
        Samples samples = new Samples(seed);
        assertLoadsBack(store.specs(), samples.spec());
        assertLoadsBack(store.rules(), samples.rules());
        assertLoadsBack(store.queries(), samples.query());
        assertLoadsBack(store.checks(), samples.checks());
        Observation observation = new Observation(
                (Instant) samples.value(ColumnType.TIMESTAMP_TZ), (BigDecimal) samples.value(ColumnType.NUMBER));
        store.observations().add("a\ncheck", observation);
        assertThat(store.observations().latest("a\ncheck", 2)).endsWith(observation);
    }

    private static <T> void assertLoadsBack(Shelf<T> shelf, T value) {
        shelf.save("it's one", value);
        assertThat(shelf.load("it's one")).isEqualTo(value);
    }

    @Property(tries = 15, seed = "13")
    void aReconciliationLoadsBackEqualAndGoesOnAlike(@ForAll long seed) {
        Samples samples = new Samples(seed);
        Reconciliation job = Reconciliation.of(
                samples.table(8),
                samples.table(8),
                MatchSpec.on("TEXT").then(MatchSpec.on("BOOLEAN")),
                Samples.IN_JANUARY);
        store.reconciliations().delete("r");
        for (int step = 0; step < 8; step++) {
            job = samples.change(samples.change(job));
            store.reconciliations().save("r", job);
            Reconciliation loaded = store.reconciliations().load("r").using(Samples.IN_JANUARY);
            assertThat(loaded).isEqualTo(job);
            assertThat(ContentDigest.of(loaded)).isEqualTo(ContentDigest.of(job));
            assertThat(loaded.annotations()).isEqualTo(job.annotations());
            assertThat(loaded.by("x").refresh(job.source1(), job.source2()))
                    .isEqualTo(job.by("x").refresh(job.source1(), job.source2()));
            job = step % 2 == 0 ? loaded : job;
        }
    }

    @Example
    void emptyTablesAndTablesOfManyBlocksLoadBack() {
        Samples samples = new Samples(1);
        assertLoadsBack(
                store.reconciliations(),
                Reconciliation.of(samples.table(70_000), samples.table(0), MatchSpec.on("TEXT")));
    }

    @Example
    void anAnswerReadsBackAsShownAndAnAlteredOneIsDetected() throws SQLException {
        List<Answer> answers = Answers.ofEachKind();
        assertThat(answers)
                .hasExactlyElementsOfTypes(Answer.Published.class, Answer.Withheld.class, Answer.Unavailable.class);
        for (Answer answer : answers) {
            store.answers().delete("it's one");
            assertLoadsBack(store.answers(), answer);
            assertThat(store.answers().load("it's one")).hasToString(answer.toString());
        }
        store.answers().save("a", answers.get(0));
        store.answers().save("a", answers.get(0));
        assertThatThrownBy(() -> store.answers().save("a", answers.get(1)))
                .hasFieldOrPropertyWithValue("code", Code.CONFLICT);
        execute("UPDATE tieout_document SET body = replace(body, '10.50', '10.51')");
        assertThatThrownBy(() -> store.answers().load("a")).hasFieldOrPropertyWithValue("code", Code.ALTERED);
    }

    @Example
    void damagedRowsAreDetected() throws SQLException {
        store.reconciliations().save("r", Samples.allOpen(3));
        execute("UPDATE tieout_block SET checksum = 1 WHERE number = 2");
        assertThatThrownBy(() -> store.reconciliations().load("r")).hasMessageContaining("altered or damaged");
    }

    @Example
    void anEditedDecisionIsDetected() throws SQLException {
        store.reconciliations().save("r", Samples.allOpen(3));
        store.reconciliations().save("r", store.reconciliations().load("r").mark(Status.RESOLVED, 1));
        execute("UPDATE tieout_entry SET body = replace(body, 'resolved', 'known_exception')");

        assertThatThrownBy(() -> store.reconciliations().load("r"))
                .hasFieldOrPropertyWithValue("code", Code.ALTERED)
                .hasMessageContaining("Entry 2 of its history");
    }

    @Example
    void aCopyTakesLaterDecisionsUnlessItsHistoryWentAnotherWay() {
        Shelf<Reconciliation> shelf = store.reconciliations();
        shelf.save("r", Samples.allOpen(3));
        shelf.save("copy", shelf.load("r"));
        Reconciliation ben = shelf.load("r").mark(Status.RESOLVED, 2);
        shelf.save("r", shelf.load("r").mark(Status.RESOLVED, 1));
        shelf.save("r", ben);
        shelf.save("copy", shelf.load("r"));
        assertThat(shelf.load("copy")).isEqualTo(shelf.load("r"));

        shelf.save("ben's", ben);
        assertThatThrownBy(() -> shelf.save("ben's", shelf.load("r")))
                .hasMessageContaining("another reconciliation has that name");
    }

    @Example
    void aQueryMustBeSavable() {
        assertThatThrownBy(() -> store.queries().save("q", QuerySpec.parse("SELECT COUNTRY FROM T;")))
                .hasMessageContaining("Semantic model must use different alias");
        assertThatThrownBy(() -> store.queries().save("q".repeat(101), QuerySpec.parse("SELECT 1 AS \"One\";")))
                .hasMessageContaining("100");
        assertThat(store.queries().list()).isEmpty();
    }

    @Example
    void tenantsSeeOnlyTheirOwn() {
        Store acme = store.tenant("acme");
        acme.reconciliations().save("vat", Samples.allOpen(1));
        acme.specs().save("vat", MatchSpec.on("A"));
        acme.observations().add("vat", new Observation(Instant.EPOCH, BigDecimal.ONE));
        for (Store other : List.of(store, store.tenant("ACME"), store.tenant("%"), store.tenant("' OR ''='"))) {
            assertThat(List.of(
                            other.reconciliations().list(),
                            other.specs().list(),
                            other.observations().list(),
                            other.observations().latest("vat", 1)))
                    .allMatch(List::isEmpty);
            assertThat(other.reconciliations().delete("vat")
                            || other.specs().delete("vat")
                            || other.observations().delete("vat"))
                    .isFalse();
            assertThatThrownBy(() -> other.reconciliations().load("vat"))
                    .hasFieldOrPropertyWithValue("code", Code.NOT_FOUND);
        }
        assertThat(List.of(
                        acme.reconciliations().list(),
                        acme.specs().list(),
                        acme.observations().list()))
                .containsOnly(List.of("vat"));
        assertThatThrownBy(() -> acme.specs().load("vta"))
                .hasMessage("Nothing is saved as \"vta\" among the specs of tenant \"acme\". Did you mean \"vat\"?");
    }

    @Example
    void twoPeoplesDecisionsMergeUnlessTheyMeet() {
        Shelf<Reconciliation> shelf = store.reconciliations();
        shelf.save("r", Samples.allOpen(5));
        Reconciliation ana = shelf.load("r").by("ana").matchManually(1, 6);
        Reconciliation ben = shelf.load("r").by("ben").matchManually(2, 7);
        shelf.save("r", ana);
        shelf.save("r", ben);
        shelf.save("r", ben.undoMatch(1));
        Reconciliation merged = shelf.load("r");
        assertThat(merged.rowsOfMatch(3)).containsExactly(1L, 6L);
        assertThat(merged.history())
                .extracting(entry -> entry.matchId().orElse(0))
                .containsExactly(0L, 1L, 2L, 3L, 2L);

        assertThatThrownBy(() -> shelf.save("r", ana.mark(Status.RESOLVED, 3).mark(Status.RESOLVED, 7)))
                .hasMessageContaining("row 7 was decided meanwhile")
                .hasMessageContaining("ben");
        List<Rule> all =
                List.of(Rule.named("All").when(Field.of("N").isNotEmpty()).setTo(Status.RESOLVED));
        assertThatThrownBy(() -> shelf.save("r", ana.apply(all)))
                .hasMessageContaining("others have saved decisions meanwhile");
        assertThatThrownBy(() -> shelf.save("r", Samples.allOpen(5)))
                .hasMessageContaining("another reconciliation has that name");
        assertThat(shelf.load("r")).isEqualTo(merged);

        shelf.save("r", merged.apply(all));
        assertThatThrownBy(() -> shelf.save("r", merged.mark(Status.RESOLVED, 3)))
                .hasMessageContaining("rules were run");
    }

    @Example
    void eightWritersInTwoProcessesLoseNothing() throws Exception {
        store.reconciliations().save("books", Samples.allOpen(Writer.ROWS));
        List<Process> processes = List.of(writer("0"), writer(Integer.toString(Writer.THREADS)));
        List<String> printed = new ArrayList<>();
        for (Process process : processes) {
            process.inputReader(UTF_8).lines().forEach(printed::add);
            assertThat(process.waitFor()).isZero();
        }
        assertThat(printed)
                .containsOnlyOnce("won")
                .allMatch(line -> line.equals("won") || line.contains("row 1000 was decided meanwhile"));
        Reconciliation books = store.reconciliations().load("books");
        int matches = 2 * Writer.THREADS * Writer.DECISIONS;
        assertThat(LongStream.rangeClosed(1, matches)
                        .mapToObj(
                                id -> books.rowsOfMatch(books.row(id).matchId().orElseThrow())))
                .containsExactlyInAnyOrderElementsOf(LongStream.rangeClosed(1, matches)
                        .mapToObj(id -> List.of(id, Writer.ROWS + id))
                        .toList());
        assertThat(books.history())
                .filteredOn(entry -> entry.effects().brokenMatches().isEmpty())
                .hasSize(matches + 2);
    }

    @Example
    void aKilledWriterLosesNoAcknowledgedSaveAndLeavesNoHalfOfOne() throws Exception {
        store.reconciliations().save("books", Samples.allOpen(Writer.ROWS));
        Random random = new Random(14);
        // Each kill costs the start of a JVM, so the full hundred are left to CI.
        for (int kills = "true".equals(System.getenv("CI")) ? 100 : 4; kills > 0; kills--) {
            Process process = writer("until killed");
            BufferedReader output = process.inputReader(UTF_8);
            long acknowledged = Long.parseLong(output.readLine());
            Thread.sleep(random.nextInt(60));
            process.toHandle().destroyForcibly();
            process.waitFor();
            acknowledged = output.lines().mapToLong(Long::parseLong).max().orElse(acknowledged);
            Overview saved = store.reconciliations().load("books").overview();
            assertThat(saved.source1().reconciled())
                    .isBetween(acknowledged, acknowledged + 1)
                    .isEqualTo(saved.resolved());
        }
    }

    @Example
    void savingAndLoadingReportProgressAndAnInterruptCancelsThem() {
        Reconciliation job = Samples.allOpen(3);
        List<Progress> seen = new ArrayList<>();
        Shelf<Reconciliation> watched =
                store.using(Samples.IN_JANUARY.withProgress(seen::add)).reconciliations();
        watched.save("r", job);
        Reconciliation loaded = watched.load("r");

        assertThat(seen)
                .filteredOn(step -> step.done() == step.total())
                .extracting(Progress::stage)
                .containsExactly("Saving", "Loading");
        assertThat(loaded.mark(Status.RESOLVED, 1).history().get(1).at())
                .isEqualTo(Samples.IN_JANUARY.clock().instant());

        Shelf<Reconciliation> interrupted = store.using(RunOptions.defaults()
                        .withProgress(step -> Thread.currentThread().interrupt()))
                .reconciliations();
        assertCancelled(() -> interrupted.save("other", job));
        assertCancelled(() -> Writer.open(location)
                .using(RunOptions.defaults()
                        .withProgress(step -> Thread.currentThread().interrupt()))
                .reconciliations()
                .load("r"));
        assertThat(store.reconciliations().list()).containsExactly("r");
    }

    @Example
    void aSaveThatWaitsForALockEndsByItsDeadlineOrOnAnInterrupt() throws Exception {
        store.reconciliations().save("r", Samples.allOpen(3));
        Reconciliation decided = store.reconciliations().load("r").mark(Status.RESOLVED, 1);
        try (Connection other = connect();
                Statement sql = other.createStatement()) {
            other.setAutoCommit(false);
            sql.execute("UPDATE tieout_reconciliation SET name = name");

            assertThatThrownBy(() -> store.using(RunOptions.defaults().withTimeout(Duration.ofMillis(200)))
                            .reconciliations()
                            .save("r", decided))
                    .hasFieldOrPropertyWithValue("code", Code.TIMED_OUT);
            CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS).execute(Thread.currentThread()::interrupt);
            assertCancelled(() -> store.reconciliations().save("r", decided));
        }
        assertThat(store.reconciliations().load("r").history()).hasSize(1);
    }

    @Example
    @SuppressWarnings("try") // Closing it early is the break.
    void aConnectionThatBreaksAfterTheCommitDoesNotDenyTheSave() throws SQLException {
        try (Connection host = connect()) {
            Iterator<Boolean> breaks = List.of(false, true).iterator();
            Store lent = Store.of(Lender.of(host, () -> {
                host.commit();
                if (breaks.next()) {
                    host.close();
                }
            }));
            lent.specs().save("s", MatchSpec.on("A"));
            assertThat(host.isClosed()).isTrue();
        }
        assertThat(store.specs().list()).containsExactly("s");
    }

    static void assertCancelled(Runnable call) {
        try {
            assertThatThrownBy(call::run).hasFieldOrPropertyWithValue("code", Code.CANCELLED);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Example
    void aNewerFormatIsRefusedByName() throws SQLException {
        execute("UPDATE tieout_format SET version = 3");
        assertThatThrownBy(() -> Writer.open(location))
                .hasMessageContaining("has format version 3, and this Tieout reads versions 1 to 2");
    }

    @Example
    void severalOpenersAtOnceCreateItOnce() throws SQLException {
        String fresh = newLocation();
        assertThat(onSixThreads(() -> Writer.open(fresh).specs().list())).allMatch(List::isEmpty);
        discard(fresh);
    }

    private Process writer(String mode) throws IOException {
        return Jvm.running(Writer.class, List.of("-Djava.io.tmpdir=" + folder), location, mode)
                .start();
    }

    @Example
    void aTransactionThatTheHostBeganInSqlIsNeitherCommittedNorLost() throws SQLException {
        try (Connection host = connect();
                Statement sql = host.createStatement()) {
            Store store = Store.of(Lender.of(host, host::commit));
            sql.execute("BEGIN");
            sql.execute("CREATE TABLE hosts (n int)");

            assertThatThrownBy(() -> store.specs().save("within", MatchSpec.on("A")))
                    .hasFieldOrPropertyWithValue("code", Code.STORE_ERROR);
            assertThat(host.getAutoCommit()).isTrue();
            assertThat(sql.executeUpdate("INSERT INTO hosts VALUES (1)")).isOne();
            sql.execute("ROLLBACK");
            assertThat(store.specs().list()).isEmpty();
            assertThatThrownBy(() -> sql.execute("SELECT n FROM hosts")).hasMessageContaining("hosts");
        }
    }
}
