package dev.tieout.reconcile;

import static dev.tieout.reconcile.Results.matchOfRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.filter.Field;
import dev.tieout.match.MatchSpec;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.testing.Tables;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DecisionsTest {
    private static final String HEADER = "Ref, Amount:NUMBER";
    private static final Instant MAY = Instant.parse("2026-05-01T09:00:00Z");
    private static final Table LEFT = Tables.of(HEADER, "A, 10", "B, 20", "C, 30", "D, 5", "D, 5");
    private static final Table RIGHT = Tables.of(HEADER, "A, 10", "X, 50");
    private static final Reconciliation START =
            Reconciliation.of(LEFT, RIGHT, MatchSpec.on("Ref").and("Amount"), at(MAY));

    private static RunOptions at(Instant now) {
        return RunOptions.defaults().withClock(Clock.fixed(now, ZoneOffset.UTC));
    }

    @Test
    void theHistoryTellsWhoDidWhatAndWhy() {
        Reconciliation result = START.by("ana", "One transfer")
                .matchManually(2, 3, 7)
                .by("ben")
                .mark(SubStatus.ON_HOLD, 4)
                .mark(Status.RESOLVED, 1)
                .undoMatch(2);
        assertThat(result.history())
                .map(HistoryEntry::toString)
                .containsExactly(
                        "1. 2026-05-01T09:00:00Z: Matched 2 of 7 rows.",
                        "2. 2026-05-01T09:00:00Z ana: Matched rows 2, 3, 7. Match Id 2. (One transfer)",
                        "3. 2026-05-01T09:00:00Z ben: Set row 4 to Open / On hold.",
                        "4. 2026-05-01T09:00:00Z ben: Set row 1 to Resolved. That reopened row 6.",
                        "5. 2026-05-01T09:00:00Z ben: Undid the match of rows 2, 3, 7. Match Id 2.");
        assertThat(Tables.column(result.rows(), "SUB_STATUS"))
                .containsExactly(
                        null, "Not started", "Not started", "On hold", "Not started", "Not started", "Not started");
        assertThat(result.matchManually(4, 5).row(5).matchId()).hasValue(3);
    }

    @Test
    void aManualMatchThatLosesARowIsReopenedForGood() {
        Reconciliation result = START.matchManually(2, 3, 7).mark(Status.KNOWN_EXCEPTION, 2);
        assertThat(Results.matches(result.restoreDecisions())).containsExactly(matchOfRows(1, 6));
        assertThat(result.refresh(LEFT, RIGHT).refreshReport().orElseThrow().lapsed())
                .isEmpty();
    }

    @Test
    void aRowThatABrokenManualMatchLeftOpenCanMatchAnew() {
        Reconciliation broken = START.matchManually(2, 7).mark(Status.KNOWN_EXCEPTION, 7);

        assertThat(Results.matches(broken.refresh(LEFT, Tables.of(HEADER, "A, 10", "X, 50", "B, 20"))))
                .containsExactly(matchOfRows(1, 6), matchOfRows(2, 8));
    }

    @Test
    void aKeyThatOnlyTheNewRowsRepeatIsReportedAndIdentifiesNone() {
        Reconciliation later = START.refresh(
                Refresh.of(Tables.of(HEADER, "B, 1", "B, 2"), RIGHT).trackedBy("Ref"));

        assertThat(later.refreshReport().orElseThrow().repeatedKeys())
                .containsExactly("source1 Ref = B", "source1 Ref = D");
        assertThat(later.refreshReport().orElseThrow().added()).containsExactly(8L, 9L);
    }

    @Test
    void eachSourceIsTrackedByItsOwnColumns() {
        Reconciliation later = START.refresh(Refresh.of(Tables.of(HEADER, "B, 21"), Tables.of(HEADER, "Y, 50"))
                .trackedBy("Ref", "Amount"));

        assertThat(later.refreshReport().orElseThrow().changed()).containsExactly(2L, 7L);
        assertThatThrownBy(() -> later.row(1)).hasMessageEndingWith("a refresh removed it.");
    }

    @Test
    void aMatchKeepsItsIdOnlyWithExactlyItsRows() {
        MatchSpec sums = MatchSpec.on("Ref").andSums("Amount");
        Reconciliation before =
                Reconciliation.of(Tables.of(HEADER, "A, 1", "B, 2"), Tables.of(HEADER, "A, 1", "B, 2"), sums);

        Reconciliation split = before.refresh(before.source1(), Tables.of(HEADER, "A, 1.00", "B, 1", "B, 1"));
        Reconciliation replaced =
                Reconciliation.of(LEFT, RIGHT, MatchSpec.on("Amount")).refresh(Tables.of(HEADER, "N, 10"), RIGHT);

        assertThat(Tables.column(split.rows(), "MATCH_ID")).containsExactly("1", "3", "1", "3", "3");
        assertThat(replaced.row(6).matchId()).hasValue(2);
    }

    @Test
    void aRefusedActionSaysWhy() {
        assertThatThrownBy(() -> START.matchManually(2, 6))
                .hasMessage("Row 6 is already Matched, under Match Id 1. Undo that match first.");
        assertThatThrownBy(() -> START.matchManually(2, 8))
                .hasMessage("There is no row with ID 8. IDs run from 1 to 7.");
        assertThatThrownBy(() -> START.matchManually(2, 2)).hasMessage("Row 2 is named twice.");
        assertThatThrownBy(() -> START.matchManually(2)).hasMessage("A match needs two rows or more.");
        assertThatThrownBy(() -> START.mark(Status.MATCHED, 2, 7)).hasMessageContaining("Use matchManually");
        assertThatThrownBy(() -> START.mark(Status.RESOLVED)).hasMessage("Name at least one row to mark.");
        assertThatThrownBy(() -> START.undoMatch(0)).hasMessage("There is no match with Match Id 0.");
        assertThat(START.history()).hasSize(1);
    }

    @Test
    void aRefreshKeepsIdsNotesAndAges() {
        Reconciliation later = START.by("ana", "Asked the bank")
                .mark(SubStatus.ON_HOLD, 2, 3)
                .by("job")
                .using(at(MAY.plus(10, ChronoUnit.DAYS)))
                .refresh(Refresh.of(
                                Tables.of(HEADER, "N, 1", "C, 31", "B, 20", "A, 10"),
                                Tables.of(HEADER, "B, 20", "A, 10"))
                        .trackedBy("Ref"));
        assertThat(later.annotations().select("ID", "NOTE", "AGE_DAYS"))
                .isEqualTo(Tables.of(
                        "ID:NUMBER, NOTE, AGE_DAYS:NUMBER",
                        "8,, 0",
                        "3, Asked_the_bank, 10",
                        "2, Asked_the_bank, 10",
                        "1,, 10",
                        "9,, 0",
                        "6,, 10"));
        assertThat(later.row(3).subStatus()).contains(SubStatus.ON_HOLD);
        assertThat(later.rowsOfMatch(1)).containsExactly(1L, 6L);
        assertThat(later.rowsOfMatch(2)).containsExactly(2L, 9L);
        assertThat(later.refreshReport().orElseThrow())
                .hasToString(
                        "Refreshed: 2 rows added, 1 changed, 3 removed. 1 decision lapsed. Repeated tracking keys: source1 Ref = D.");
        assertThatThrownBy(() -> later.row(7)).hasMessage("There is no row with ID 7 any more: a refresh removed it.");
    }

    @Test
    void decisionsLapseWhenTheirRowsAreGoneChangedOrFewer() {
        Reconciliation decided =
                START.matchManually(2, 7).mark(Status.RESOLVED, 3).mark(Status.KNOWN_EXCEPTION, 4);
        Reconciliation later = decided.refresh(
                Refresh.of(Tables.of(HEADER, "A, 10", "B, 20", "C, 31", "D, 5"), Tables.of(HEADER, "A, 10"))
                        .trackedBy("Ref"));
        assertThat(later.refreshReport().orElseThrow().lapsed())
                .map(Object::toString)
                .containsExactly(
                        "Decision 2 lapsed for rows 2, 7: a row is gone.",
                        "Decision 3 lapsed for row 3: a row changed.",
                        "Decision 4 lapsed for row 4: there are fewer identical rows.");
        assertThat(later.restoreDecisions().overview().unreconciled()).isEqualTo(3);
        assertThat(later.history())
                .filteredOn(entry -> entry.action() == HistoryEntry.Action.LAPSE)
                .hasSize(3);

        Reconciliation more = decided.refresh(Tables.of(HEADER, "D, 5.00", "D, 5", "D, 5", "C, 30", "B, 20"), RIGHT);
        assertThat(Tables.column(more.rows(), "STATUS"))
                .containsExactly("Known Exception", "Open", "Open", "Resolved", "Matched", "Open", "Matched");
        assertThat(more.row(2).matchId()).hasValue(2);
    }

    @Test
    void aRefreshReportsEachRowAndRefusesKeysThatChangedType() {
        Refresh refresh = Refresh.of(
                        Tables.of(HEADER, "B, 21", "A, 10", ", 1", ", 2"), Tables.of(HEADER, "X, 50", "Y, 1", "Y, 2"))
                .trackedBy("Ref");

        Reconciliation later = START.using(at(MAY.plus(10, ChronoUnit.DAYS))).refresh(refresh);

        assertThat(refresh.trackedBy(List.of("Ref", "Amount"), List.of()))
                .hasToString("Refresh[source1 by Ref, Amount; source2 by whole content; 0 rules]");
        assertThat(later.refreshReport().orElseThrow())
                .extracting(
                        RefreshReport::added,
                        RefreshReport::changed,
                        RefreshReport::removed,
                        RefreshReport::repeatedKeys,
                        RefreshReport::lapsed)
                .containsExactly(
                        List.of(8L, 9L, 10L, 11L),
                        List.of(2L),
                        List.of(3L, 4L, 5L, 6L),
                        List.of("source1 Ref = D", "source2 Ref = Y"),
                        List.of());
        assertThat(later.row(8).firstSeen()).isEqualTo("2026-05-11");
    }

    @Test
    void aRefreshDoesNotRemakeAnUndoneMatch() {
        Reconciliation undone = START.undoMatch(1).mark(SubStatus.DRAFT, 1);
        assertThat(Results.matches(undone.refresh(LEFT, RIGHT).refresh(LEFT, RIGHT)))
                .isEmpty();
        assertThat(Results.matches(undone.refresh(Refresh.of(Tables.of(HEADER, "A, 11"), Tables.of(HEADER, "A, 11"))
                        .trackedBy("Ref"))))
                .containsExactly(matchOfRows(1, 6));
    }

    @Test
    void aSubStatusOutlivesAMatchThatAnotherDecisionBreaks() {
        Reconciliation later =
                START.mark(Status.RESOLVED, 1).mark(SubStatus.ON_HOLD, 6).refresh(LEFT, RIGHT);
        assertThat(later.row(6).subStatus()).contains(SubStatus.ON_HOLD);
        assertThat(later.refreshReport().orElseThrow().lapsed()).isEmpty();
    }

    @Test
    void anUndoneMatchStaysUndoneAfterOtherAttempts() {
        Reconciliation tried = START.undoMatch(1)
                .matchManually(1, 7)
                .matchManually(2, 6)
                .undoMatch(2)
                .undoMatch(3);
        assertThat(Results.matches(tried.refresh(LEFT, RIGHT))).isEmpty();
        Reconciliation broken =
                START.undoMatch(1).matchManually(1, 7).matchManually(2, 6).mark(Status.RESOLVED, 2, 7);
        assertThat(Results.matches(broken.refresh(LEFT, RIGHT).refresh(LEFT, RIGHT)))
                .isEmpty();
    }

    @Test
    void rowsTakenOutOfARulesGroupAndPutOnHoldStayOut() {
        Table left = Tables.of(HEADER, "A, 1", "A, 2", "A, 3");
        Table right = Tables.of(HEADER, "A, 9");
        List<Rule> rules = List.of(Rule.named("Ref")
                .when(Field.source1("Ref").isEqualTo(Field.source2("Ref")))
                .setTo(Status.MATCHED));
        Reconciliation decided = Reconciliation.of(left, right, MatchSpec.on("Amount"))
                .apply(rules)
                .mark(SubStatus.ON_HOLD, 1)
                .mark(SubStatus.ON_HOLD, 2);
        assertThat(Results.matches(decided.refresh(Refresh.of(left, right).applying(rules))))
                .containsExactly(matchOfRows(3, 4));
        assertThat(Results.matches(decided.refresh(
                        Refresh.of(left, Tables.of(HEADER, "A, 9", "A, 8")).applying(rules))))
                .containsExactly(matchOfRows(3, 4));
    }

    @Test
    void largeGroupsCanBeTakenApartAndRefreshed() {
        int size = 50_000;
        Table left = Tables.of(HEADER, Collections.nCopies(size, "A, 1").toArray(String[]::new));
        Table right = Tables.of(HEADER, "A, " + size);
        Reconciliation undone = Reconciliation.of(
                        left, right, MatchSpec.on("Ref").andSums("Amount"))
                .undoMatch(1)
                .refresh(left, right);
        assertThat(undone.overview().reconciled()).isZero();

        Reconciliation grouped = undone.apply(List.of(Rule.named("Ref")
                .when(Field.source1("Ref").isEqualTo(Field.source2("Ref")))
                .setTo(Status.MATCHED)));
        for (long id : LongStream.rangeClosed(1, 2_000).toArray()) {
            grouped = grouped.mark(Status.RESOLVED, id);
        }
        assertThat(grouped.overview().reconciled()).isEqualTo(size + 1 - 2_000);
    }
}
