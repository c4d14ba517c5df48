package dev.tieout.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.check.Observation;
import dev.tieout.match.Pass;
import dev.tieout.publish.Answer;
import dev.tieout.query.Parameter;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.Status;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every release must open this file, which the first one wrote. Never write the file again. */
class VersionOneTest {
    @TempDir
    private Path folder;

    private Store open() throws IOException {
        return Store.open(Files.copy(Path.of("src/test/resources/version-1.db"), folder.resolve("copy.db")))
                .tenant("acme");
    }

    @Test
    void aReconciliationOpensWholeAndGoesOn() throws IOException {
        try (Store store = open()) {
            Reconciliation january = store.reconciliations().load("january");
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

            store.reconciliations().save("january", january.restoreDecisions());
            assertThat(store.reconciliations().load("january").row(3).status()).isEqualTo(Status.RESOLVED);
        }
    }

    @Test
    void everythingElseOpens() throws IOException {
        try (Store store = open()) {
            assertThat(store.queries().load("january").parameters())
                    .extracting(Parameter::name)
                    .containsExactly("Least");
            assertThat(store.specs().load("bank").passes())
                    .extracting(Pass::mode)
                    .hasExactlyElementsOfTypes(
                            Pass.Mode.Pairs.class,
                            Pass.Mode.UniquePairs.class,
                            Pass.Mode.Sums.class,
                            Pass.Mode.Subsets.class);
            assertThat(store.rules().load("bank")).extracting(Rule::name).containsExactly("Filter", "SQL");
            assertThat(store.checks().load("nightly").checks()).hasSize(7);
            assertThat(store.observations().latest("rows", 5))
                    .containsExactly(new Observation(Instant.EPOCH, new BigDecimal("1.50")));
            assertThat(store.answers().list().stream().map(store.answers()::load))
                    .hasExactlyElementsOfTypes(Answer.Published.class, Answer.Withheld.class, Answer.Unavailable.class);
            assertThat(store.answers()
                            .load("answer 0")
                            .requirePublished()
                            .rows()
                            .sum("Value"))
                    .isEqualTo("13.50");
        }
    }
}
