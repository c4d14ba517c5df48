package dev.tieout.reconcile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.filter.Criterion;
import dev.tieout.filter.Field;
import dev.tieout.match.MatchSpec;
import dev.tieout.table.Progress;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.testing.Tables;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the values that users hold say about themselves. */
class ValuesTest {
    private static final RunOptions MAY =
            RunOptions.defaults().withClock(Clock.fixed(Instant.parse("2026-05-01T09:00:00Z"), ZoneOffset.UTC));
    private static final Table LEFT = Tables.of("K", "a", "b", "c");
    private static final Table RIGHT = Tables.of("K", "a", "x");
    private static final Reconciliation START = Reconciliation.of(LEFT, RIGHT, MatchSpec.on("K"), MAY);
    private static final Criterion IS_B = Field.of("K").isEqualTo("b");

    @Test
    void rulesAreEqualByTheirPartsAndPrintThem() {
        Rule.Draft draft = Rule.named("Hold")
                .priority(3)
                .onlyOpen()
                .when(IS_B)
                .when(Field.of("K").isNotEmpty());
        Rule hold = draft.setTo(SubStatus.ON_HOLD);
        Rule sql = Rule.named("Pair").whenSql("source1.K = source2.K").setTo(SubStatus.AUTO);

        assertThat(hold)
                .hasToString(
                        "Hold (priority 3, only Open): when \"K\" = 'b' AND \"K\" isnotempty, set to Open / On hold")
                .isEqualTo(draft.setTo(SubStatus.ON_HOLD))
                .hasSameHashCodeAs(draft.setTo(SubStatus.ON_HOLD))
                .isNotEqualTo(draft.setTo(SubStatus.DRAFT))
                .doesNotHaveSameHashCodeAs(sql);
        assertThat(sql).hasToString("Pair (priority 0): when source1.K = source2.K, set to Matched");
        assertThat(hold.diagnostics()).isEmpty();
        assertThat(Rule.named("r").whenSql("K LIKE '%x'").setTo(Status.OPEN).diagnostics())
                .hasSize(1);
        assertThatThrownBy(() -> Rule.named(" ")).hasMessage("A rule needs a name.");
        assertThatThrownBy(() -> draft.setTo(SubStatus.MANUAL)).hasMessage("A rule's matches are always Auto.");
        assertThatThrownBy(() -> draft.whenSql("a").whenSql("b"))
                .hasMessageStartingWith("A rule takes one SQL condition.");
        assertThatThrownBy(() -> Rule.named("r").whenSql("1 = 1").setTo(Status.OPEN))
                .hasMessageContaining("names no column");
    }

    @Test
    void aRulesEntryHoldsWhatItDisplacedAndItsCondition() {
        List<Progress> progress = new ArrayList<>();
        Reconciliation result = START.using(MAY.withProgress(progress::add))
                .mark(Status.RESOLVED, 2)
                .apply(List.of(Rule.named("Hold").when(IS_B).setTo(SubStatus.ON_HOLD)));

        assertThat(result.history().get(2).detail())
                .isEqualTo(
                        "Rule \"Hold\" set 1 row to Open / On hold. It displaced decision 2. Condition: \"K\" = 'b'");
        assertThat(result.restoreDecisions().history().get(3)).satisfies(entry -> {
            assertThat(entry.detail()).isEqualTo("Put back decision 2.");
            assertThat(entry.rowIds()).containsExactly(2L);
        });
        assertThat(progress).containsExactly(new Progress("Rules", 0, 1), new Progress("Rules", 1, 1));
        assertThat(HistoryEntry.Action.values())
                .filteredOn(HistoryEntry.Action::isDecision)
                .extracting(Enum::name)
                .containsExactly("MATCH", "UNDO", "MARK");
    }

    @Test
    void annotationsSayWhyWhoAndSinceWhen() {
        Table annotations = START.by("ana", "Asked")
                .mark(Status.RESOLVED, 1)
                .by("ben")
                .mark(SubStatus.DRAFT, 3)
                .annotations();

        assertThat(annotations)
                .isEqualTo(Tables.verbatim(
                        "ID:NUMBER|REASON|EXPLANATION|SET_BY|DECIDED_BY|DECIDED_AT:TIMESTAMP_TZ|NOTE|FIRST_SEEN:DATE|AGE_DAYS:NUMBER|ORIGIN",
                        "1|||ana|ana|2026-05-01T09:00:00Z|Asked|2026-05-01|0|",
                        "2|No counterpart|No counterpart|||||2026-05-01|0|",
                        "3|No counterpart|No counterpart|ben|ben|2026-05-01T09:00:00Z||2026-05-01|0|",
                        "4|Counterpart is set aside|Counterpart is set aside: row 1 fits, but is marked Resolved|||||2026-05-01|0|",
                        "5|No counterpart|No counterpart|||||2026-05-01|0|"));
    }

    @Test
    void reconciliationsAreEqualByTheirRowsAndHistories() {
        assertThat(START)
                .isEqualTo(Reconciliation.of(LEFT, RIGHT, MatchSpec.on("K"), MAY))
                .hasSameHashCodeAs(START.by("ana"))
                .isNotEqualTo(START.mark(Status.OPEN, 2))
                .doesNotHaveSameHashCodeAs(START.mark(Status.OPEN, 2))
                .isNotEqualTo(Reconciliation.of(LEFT, RIGHT, MatchSpec.on("K").nullsMatch(), MAY));
        assertThat(START.mark(Status.RESOLVED, 2, 3)
                        .mark(Status.KNOWN_EXCEPTION, 5)
                        .requireReconciled()
                        .overview())
                .extracting(Overview::knownExceptions, Overview::resolved)
                .containsExactly(1L, 2L);
    }

    @Test
    void detailsSayWhenFromWhereAndOnWhat() {
        RunDetails details = START.details();

        assertThat(details).hasToString("Matched at 2026-05-01T09:00:00Z on \"K\" = \"K\"");
        assertThat(new RunDetails(
                                details.at(), details.spec(), Optional.empty(), List.of("A", "B"), List.of("q1", "q2"))
                        .toString())
                .contains("Z from A and B (queries q1 and q2) on ");
    }

    @ParameterizedTest
    @CsvSource({"20, 20, 5", "20, 2, 8", "2, 20, 2"})
    void eachSourceGetsItsShareOfTheOpenRowsShown(int left, int right, int leftShown) {
        BiFunction<String, Integer, Table> rows =
                (key, count) -> Tables.of("K", Collections.nCopies(count, key).toArray(String[]::new));

        String shown = Reconciliation.of(rows.apply("l", left), rows.apply("r", right), MatchSpec.on("K"))
                .toString();

        assertThat(shown.lines().filter(line -> line.contains("source1     l"))).hasSize(leftShown);
        assertThat(shown).endsWith("(10 of " + (left + right) + " rows)");
    }

    @Test
    void longListsOfRowsAreCut() {
        Reconciliation many = Reconciliation.of(
                Tables.of("K", Collections.nCopies(12, "k").toArray(String[]::new)), Tables.of("K"), MatchSpec.on("K"));

        assertThat(Stream.of(10, 12)
                        .map(rows -> many.mark(
                                        Status.RESOLVED,
                                        LongStream.rangeClosed(1, rows).toArray())
                                .history()
                                .get(1)
                                .detail()))
                .containsExactly(
                        "Set rows 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 to Resolved.",
                        "Set rows 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 and 2 more to Resolved.");
    }
}
