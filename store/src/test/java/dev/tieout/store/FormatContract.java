package dev.tieout.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.check.Observation;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Pass;
import dev.tieout.match.Tolerance;
import dev.tieout.publish.Answer;
import dev.tieout.query.Parameter;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.Status;
import dev.tieout.table.TieoutException.Code;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Example;

/** What the stored format promises on any database: the first release's store opens whole, and damage is refused. */
abstract class FormatContract extends StoreFixture {
    /** Puts what the first release wrote at the location. Never write those fixtures again. */
    abstract void writeVersionOne() throws IOException, SQLException;

    void startAtVersionOne() throws IOException, SQLException {
        discard(location);
        location = newLocation();
        writeVersionOne();
    }

    Store openVersionOne() throws IOException, SQLException {
        startAtVersionOne();
        return Writer.open(location).tenant("acme");
    }

    /** Saving an answer again is refused unless it gives the stored text, so this holds the form too. */
    static void assertDigests(Shelf<Answer> answers, String... digests) {
        assertThat(answers.list())
                .extracting(name -> answers.load(name).digest())
                .containsExactly(digests);
        for (String name : answers.list()) {
            assertThat(answers.load(name).evidence().zone()).isEmpty();
            answers.save(name, answers.load(name));
        }
    }

    @Example
    void aReconciliationOpensWholeAndGoesOn() throws IOException, SQLException {
        try (Store opened = openVersionOne()) {
            Reconciliation january = opened.reconciliations().load("january");
            String shown = january.rows() + "\n"
                    + january.annotations().select("ID", "SET_BY", "DECIDED_BY", "NOTE", "FIRST_SEEN") + "\n"
                    + january.history().stream()
                            .map(entry -> entry + " " + entry.rowIds())
                            .collect(Collectors.joining("\n"))
                    + "\n";
            assertThat(Path.of("src/test/resources/version-1.txt"))
                    .usingCharset(UTF_8)
                    .hasContent(shown);
            assertThat(january.details().query().orElseThrow().values()).containsEntry("Least", BigDecimal.ZERO);

            opened.reconciliations().save("january", january.restoreDecisions());
            assertThat(opened.reconciliations().load("january").row(3).status()).isEqualTo(Status.RESOLVED);
        }
    }

    @Example
    void everythingElseOpens() throws IOException, SQLException {
        try (Store opened = openVersionOne()) {
            assertThat(opened.queries().load("january").parameters())
                    .extracting(Parameter::name)
                    .containsExactly("Least");
            assertThat(opened.specs().load("bank").passes())
                    .extracting(Pass::mode)
                    .hasExactlyElementsOfTypes(
                            Pass.Mode.Pairs.class,
                            Pass.Mode.UniquePairs.class,
                            Pass.Mode.Sums.class,
                            Pass.Mode.Subsets.class);
            assertThat(opened.rules().load("bank")).extracting(Rule::name).containsExactly("Filter", "SQL");
            assertThat(opened.checks().load("nightly").checks()).hasSize(7);
            assertThat(opened.observations().latest("rows", 5))
                    .containsExactly(new Observation(
                            Instant.EPOCH, new BigDecimal("1.50"), Observation.Status.NOT_COMPARED, Optional.empty()));
            assertThat(opened.answers().list().stream().map(opened.answers()::load))
                    .hasExactlyElementsOfTypes(Answer.Published.class, Answer.Withheld.class, Answer.Unavailable.class);
            assertThat(opened.answers()
                            .load("answer 0")
                            .requirePublished()
                            .rows()
                            .sum("Value"))
                    .isEqualTo("13.50");
        }
    }

    @Example
    void answersFromBeforeTheZoneKeepTheirDigests() throws IOException, SQLException {
        assertDigests(
                openVersionOne().answers(),
                "0c8987411b2a87ce210ae457502162e1fec9cb737545739e867947331d23fb64",
                "7fb49f6f3432c4910efcab080be6bac836650cbe6e1459ce02ba7c8948648bb7",
                "38330e2cbcfb322b82b6ca06344688df3ef540b31625ab296cdb4982ed35eff4");
    }

    @Example
    void anObservationOfUnknownOutcomeIsABaselineOnceAccepted() throws IOException, SQLException {
        Observations observations = openVersionOne().observations();
        assertThat(observations.baselines("rows", 1)).isEmpty();
        observations.acceptLatest("rows", 1);
        assertThat(observations.baselines("rows", 9))
                .containsExactly(new Observation(Instant.EPOCH, new BigDecimal("1.50")));
    }

    @Example
    void severalOpenersAtOnceUpgradeItOnce() throws IOException, SQLException {
        startAtVersionOne();
        assertThat(onSixThreads(() -> Writer.open(location)
                        .tenant("acme")
                        .reconciliations()
                        .load("january")
                        .history()
                        .size()))
                .containsOnly(8);
    }

    @Example
    void anUpgradeThatFailsLeavesVersionOne() throws IOException, SQLException {
        startAtVersionOne();
        execute("CREATE TABLE tieout_shelf (in_the_way INTEGER)");
        assertThatThrownBy(() -> Writer.open(location)).hasFieldOrPropertyWithValue("code", Code.STORE_ERROR);

        execute("DROP TABLE tieout_shelf");
        execute("SELECT observed_at FROM tieout_observation");
        assertThat(Writer.open(location)
                        .tenant("acme")
                        .reconciliations()
                        .load("january")
                        .history())
                .hasSize(8);
    }

    @Example
    void racingWritersKeepAShelfAndASeriesWhole() {
        Observation failed = new Observation(
                Instant.EPOCH, BigDecimal.ONE, Observation.Status.FAILED, Optional.of(Map.of("region", "'EU'")));
        onSixThreads(() -> {
            store.observations().add("kept", failed);
            for (int i = 0; i < 3; i++) {
                store.specs().save("s", MatchSpec.on("A"));
                store.specs().delete("s");
                store.observations().add("gone", failed);
                store.observations().delete("gone");
            }
            return true;
        });
        assertThat(store.specs().list()).isEmpty();
        assertThat(store.observations().list()).containsExactly("kept");
        assertThat(store.observations().latest("kept", 9)).hasSize(6).containsOnly(failed);
    }

    @Example
    void aChangeToAnyColumnOrALostRowIsRefused() throws SQLException {
        for (String damage : List.of(
                "UPDATE tieout_reconciliation SET snapshot_entry = 2",
                "UPDATE tieout_reconciliation SET last_match_id = 0",
                "UPDATE tieout_reconciliation SET name = 'y'",
                "UPDATE tieout_reconciliation SET tenant = 'other'",
                "UPDATE tieout_entry SET token = 'other' WHERE number = 2",
                "DELETE FROM tieout_entry WHERE number = 2",
                "DELETE FROM tieout_decided_row WHERE row_id = 1",
                "UPDATE tieout_document SET body = replace(body, '0.05', '0.15')",
                "UPDATE tieout_document SET name = 'y' WHERE kind = 'specs'",
                "UPDATE tieout_document SET kind = 'spect' WHERE kind = 'specs'",
                "DELETE FROM tieout_document WHERE kind = 'observations'",
                "UPDATE tieout_observation SET body = replace(body, '1000', '1001')",
                "DELETE FROM tieout_observation WHERE number = 2")) {
            // One connection serves every call, because PostgreSQL's login takes longer than the rest.
            try (Connection connection = connect();
                    Statement sql = connection.createStatement()) {
                for (String table : List.of(
                        "shelf", "document", "observation", "reconciliation", "entry", "block", "decided_row")) {
                    sql.execute("DELETE FROM tieout_" + table);
                }
                Store lent = Store.of(Lender.of(connection, connection::commit));
                lent.reconciliations().save("x", Samples.allOpen(3));
                lent.reconciliations()
                        .save("x", lent.reconciliations().load("x").matchManually(1, 4));
                lent.specs().save("x", MatchSpec.on("A", Tolerance.amount("0.05")));
                lent.observations().add("x", new Observation(Instant.EPOCH, BigDecimal.valueOf(1000)));
                lent.observations().add("x", new Observation(Instant.EPOCH, BigDecimal.ONE));
                sql.execute(damage);

                assertThatThrownBy(
                                () -> {
                                    Store.of(Lender.of(connection, connection::commit))
                                            .reconciliations()
                                            .find("x");
                                    lent.specs().find("x");
                                    lent.observations().latest("x", 9);
                                },
                                damage)
                        .hasFieldOrPropertyWithValue("code", Code.ALTERED);
            }
        }
    }

    @Example
    void aSaveDoesNotStandInForALostReconciliation() throws SQLException {
        Shelf<Reconciliation> shelf = store.reconciliations();
        shelf.save("r", Samples.allOpen(3));
        Reconciliation mine = shelf.load("r").mark(Status.RESOLVED, 2);
        shelf.save("r", shelf.load("r").matchManually(1, 4));
        execute("UPDATE tieout_reconciliation SET name = 's'");

        assertThatThrownBy(() -> shelf.save("r", mine)).hasFieldOrPropertyWithValue("code", Code.ALTERED);
    }

    @Example
    void newReconciliationsSavedAtOnceAllLand() {
        onSixThreads(() -> {
            store.reconciliations().save(Thread.currentThread().getName(), Samples.allOpen(3));
            return true;
        });
        assertThat(store.reconciliations().list()).hasSize(6);
    }

    static <T> List<T> onSixThreads(Supplier<T> job) {
        List<CompletableFuture<T>> running = Stream.generate(
                        () -> CompletableFuture.supplyAsync(job, task -> new Thread(task).start()))
                .limit(6)
                .toList();
        return running.stream().map(CompletableFuture::join).toList();
    }
}
