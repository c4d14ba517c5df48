package dev.tieout.reconcile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.filter.Field;
import dev.tieout.match.MatchSpec;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException.Code;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ReviewTest {
    private static Table side(Random random, int rows) {
        Table.Builder table = Table.builder().column("Ref", ColumnType.TEXT).column("Amount", ColumnType.NUMBER);
        for (int i = 0; i < rows; i++) {
            table.row(
                    "R" + random.nextInt(8),
                    random.nextInt(9) == 0 ? null : BigDecimal.valueOf(random.nextInt(6), random.nextInt(2)));
        }
        return table.build();
    }

    @Property(tries = 60, seed = "20")
    void aPageIsASliceOfTheFilteredSortedRows(@ForAll long seed) {
        Random random = new Random(seed);
        Reconciliation job = Reconciliation.of(
                side(random, 30), side(random, 25), MatchSpec.on("Ref").and("Amount"));
        for (int step = 0; step < 6; step++) {
            long id = 1L + random.nextInt(55);
            job = random.nextBoolean()
                    ? job.mark(random.nextBoolean() ? Status.OPEN : Status.RESOLVED, id)
                    : job.assign("ana", id);
            Status status = random.nextBoolean() ? Status.OPEN : Status.MATCHED;
            boolean descending = random.nextBoolean();
            boolean onlyAna = random.nextInt(4) == 0;
            int number = 1 + random.nextInt(2);
            RowQuery query = RowQuery.of(status)
                    .where(Field.of("Ref").isNotEqualTo("R3"))
                    .page(number, 7);
            query = onlyAna ? query.assignedTo("ana") : query;
            Reconciliation now = job;
            Comparator<BigDecimal> order = descending ? Comparator.reverseOrder() : Comparator.naturalOrder();
            List<String> all = job.rows().rows().stream()
                    .filter(row -> status.label().equals(row.text("STATUS")) && !"R3".equals(row.text("Ref")))
                    .filter(row -> !onlyAna
                            || now.story(row.number("ID").longValue())
                                    .assignee()
                                    .equals("ana"))
                    .sorted(Comparator.comparing(row -> row.number("Amount"), Comparator.nullsLast(order)))
                    .map(row -> row.text("ID"))
                    .toList();

            RowPage page = job.page(descending ? query.descendingBy("Amount") : query.ascendingBy("Amount"));

            assertThat(page.total()).isEqualTo(all.size());
            assertThat(page.rows().rows().stream().map(row -> row.text("ID")))
                    .containsExactlyElementsOf(
                            all.stream().skip(7L * (number - 1)).limit(7).toList());
        }
    }

    private static Reconciliation nearlyAlike() {
        Function<String, Table> side = ref -> Table.builder()
                .column("Ref", ColumnType.TEXT)
                .column("Amount", ColumnType.NUMBER)
                .row(ref, 125)
                .row("other " + ref.length(), ref.length())
                .build();
        return Reconciliation.of(
                side.apply("INV-1001"),
                side.apply("inv 1001 "),
                MatchSpec.on("Ref").and("Amount"));
    }

    @Example
    void aRejectedSuggestionStaysAwayAfterARefresh() {
        Reconciliation job = nearlyAlike();
        Suggestion offered = job.suggestions(1).get(0);
        assertThat(offered.source2Id()).isEqualTo(3);

        Reconciliation rejected = job.reject(offered);
        for (Reconciliation later : List.of(rejected, rejected.refresh(job.source1(), job.source2()))) {
            assertThat(Stream.concat(later.suggestions(3).stream(), later.suggestions().stream()))
                    .noneMatch(other -> other.source1Id() == 1 && other.source2Id() == 3);
        }
        assertThat(job.matchManually(1, 4).suggestions(3)).noneMatch(other -> other.source1Id() == 1);
    }

    @Example
    void aStaleScreenCannotOverwriteAColleaguesDecision() {
        int shown = nearlyAlike().page(RowQuery.of()).version();
        Reconciliation now = nearlyAlike()
                .by("ana")
                .matchManually(1, 3)
                .by("ana", "Asked them")
                .comment(2)
                .assign("ben", 2);

        List<UnaryOperator<Reconciliation>> stale = List.of(
                job -> job.mark(Status.RESOLVED, 3),
                job -> job.matchManually(1, 4),
                job -> job.undoMatch(1),
                job -> job.adjust(1, Adjustment.FEE));
        stale.forEach(
                step -> assertThatThrownBy(() -> step.apply(now.asSeenAt(shown).by("ben")))
                        .hasFieldOrPropertyWithValue("code", Code.CONFLICT)
                        .hasMessageContaining("ana"));

        RowStory story = now.by("ben").asSeenAt(shown).mark(Status.RESOLVED, 2).story(2);
        assertThat(story.entries())
                .extracting(HistoryEntry::action)
                .containsExactly(HistoryEntry.Action.COMMENT, HistoryEntry.Action.ASSIGN, HistoryEntry.Action.MARK);
    }
}
