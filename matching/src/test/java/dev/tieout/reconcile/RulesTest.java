package dev.tieout.reconcile;

import static dev.tieout.reconcile.Results.matchOfRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.filter.Criterion;
import dev.tieout.filter.Field;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Tolerance;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.job.Job;
import dev.tieout.testing.Tables;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RulesTest {
    private static final String HEADER = "Ref, Amount:NUMBER";
    private static final Reconciliation START = Reconciliation.of(
            Tables.of(HEADER, "A, 10", "B, 20", "B, 21", "TEST, 1"),
            Tables.of(HEADER, "A, 10", "B, 22", "TEST, 2"),
            MatchSpec.on("Ref").and("Amount"));
    private static final Criterion SAME_REF = Field.source1("Ref").isEqualTo(Field.source2("ref"));
    private static final Rule BY_REF =
            Rule.named("By reference").priority(10).onlyOpen().when(SAME_REF).setTo(Status.MATCHED);
    private static final Rule TESTS = Rule.named("Tests")
            .priority(20)
            .when(Field.of("Ref").startsWith("TEST"))
            .setTo(Status.KNOWN_EXCEPTION);

    @Test
    void aLaterRuleOverridesAnEarlierOneAndSaysSo() {
        Reconciliation result = START.apply(List.of(TESTS, BY_REF));
        assertThat(Results.matches(result)).containsExactly(matchOfRows(1, 5), matchOfRows(2, 3, 6));
        assertThat(result.ruleOutcomes())
                .map(RuleOutcome::toString)
                .containsExactly(
                        "Rule \"By reference\" set 5 rows to Matched in 2 groups. Uneven sides: Match Id 2.",
                        "Rule \"Tests\" set 2 rows to Known Exception. It broke Match Id 3.");
        assertThat(result.row(2)).hasToString("Row 2 (source1): Matched / Auto, match 2, by By reference");
        assertThat(result.history().get(2).rule()).isEqualTo("Tests");
    }

    @Test
    void everyGroupWhoseSidesDifferInSizeIsReported() {
        Reconciliation start = Reconciliation.of(
                Tables.of(HEADER, "A, 1", "B, 1", "C, 1", "C, 1"),
                Tables.of(HEADER, "A, 2", "B, 2", "B, 2", "C, 2"),
                MatchSpec.on("Amount"));

        Reconciliation grouped = start.apply(List.of(BY_REF));
        Rule resolveC =
                Rule.named("Last").when(Field.source2("Ref").isEqualTo("C")).setTo(Status.RESOLVED);

        assertThat(grouped.ruleOutcomes().get(0).unevenMatches()).containsExactly(2L, 3L);
        assertThat(Results.matches(grouped.apply(List.of(resolveC))))
                .containsExactly(matchOfRows(1, 5), matchOfRows(2, 6, 7));
    }

    @Test
    void aRuleGroupsRowsAcrossBlocks() {
        int keys = Job.BLOCK + 10;
        Table left = Tables.of(
                "Ref, Side",
                IntStream.range(0, keys).mapToObj(key -> key + ", left").toArray(String[]::new));
        Table right = Tables.of(
                "Ref, Side",
                IntStream.range(0, keys)
                        .mapToObj(key -> (keys - 1 - key) + ", right")
                        .toArray(String[]::new));

        Reconciliation result =
                Reconciliation.of(left, right, MatchSpec.on("Side")).apply(List.of(BY_REF));

        assertThat(LongStream.rangeClosed(1, keys))
                .allMatch(id -> result.rowsOfMatch(id).equals(List.of(id, 2L * keys + 1 - id)));
    }

    @Test
    void aGroupStandsOnSource2sFirstRow() {
        Reconciliation grouped = Reconciliation.of(
                        Tables.of(HEADER, "A, 1", "A, 2"), Tables.of(HEADER, "A, 9"), MatchSpec.on("Amount"))
                .apply(List.of(BY_REF));

        assertThat(Results.matches(grouped.apply(List.of(
                        Rule.named("One").when(Field.of("Amount").isEqualTo(1)).setTo(Status.RESOLVED)))))
                .containsExactly(matchOfRows(2, 3));
        assertThat(Results.matches(grouped.mark(Status.RESOLVED, 2))).containsExactly(matchOfRows(1, 3));
    }

    @Test
    void regroupingTheSameRowsBreaksNothing() {
        assertThat(START.apply(List.of(Rule.named("All").when(SAME_REF).setTo(Status.MATCHED)))
                        .ruleOutcomes()
                        .get(0)
                        .brokenMatches())
                .isEmpty();
    }

    @Test
    void displacedDecisionsComeBackUnlessDecidedAgain() {
        Reconciliation decided = START.matchManually(2, 4).mark(Status.RESOLVED, 7);
        Reconciliation overridden = decided.apply(List.of(TESTS));
        assertThat(overridden.row(2).status()).isEqualTo(Status.OPEN);
        assertThat(overridden.ruleOutcomes().get(0).displacedDecisions())
                .extracting(HistoryEntry::number)
                .containsExactly(2, 3);
        assertThat(overridden.restoreDecisions().rows()).isEqualTo(decided.rows());
        assertThat(Tables.column(
                        overridden.mark(SubStatus.DRAFT, 2).restoreDecisions().rows(), "STATUS"))
                .containsExactly("Matched", "Open", "Open", "Known Exception", "Matched", "Open", "Resolved");
    }

    @Test
    void aRulesGroupStandsWhileItHasBothSources() {
        Reconciliation grouped = START.apply(List.of(BY_REF));
        Rule reopen21 =
                Rule.named("Look").when(Field.source1("Amount").isEqualTo(21)).setTo(SubStatus.INVESTIGATE_FURTHER);
        Rule reopen22 =
                Rule.named("Look").when(Field.source2("Amount").isEqualTo(22)).setTo(Status.OPEN);
        assertThat(Results.matches(grouped.apply(List.of(reopen21))))
                .isEqualTo(Results.matches(grouped.mark(Status.RESOLVED, 3)))
                .containsExactly(matchOfRows(1, 5), matchOfRows(2, 6), matchOfRows(4, 7));
        assertThat(Results.matches(grouped.apply(List.of(reopen22))))
                .isEqualTo(Results.matches(grouped.mark(Status.RESOLVED, 6)))
                .containsExactly(matchOfRows(1, 5), matchOfRows(4, 7));
        Reconciliation sums = Reconciliation.of(
                Tables.of(HEADER, "B, 1", "B, 21"),
                Tables.of(HEADER, "B, 22"),
                MatchSpec.on("Ref").andSums("Amount"));
        assertThat(sums.apply(List.of(reopen21)).overview().unreconciled()).isEqualTo(3);
    }

    @Property(tries = 300, seed = "10")
    void linkedKeysAreGroupedManyToOne(@ForAll long seed) {
        Random random = new Random(seed);
        int[] left = random.ints(random.nextInt(15), 0, 20).toArray();
        int[] right = random.ints(random.nextInt(15), 0, 20).toArray();
        Map<Integer, Integer> groupOfId = new TreeMap<>();
        IntUnaryOperator choice = a ->
                Arrays.stream(right).filter(r -> Math.abs(a - r) <= 2).min().orElse(-1);
        IntStream.range(0, left.length).forEach(i -> groupOfId.put(i + 1, choice.applyAsInt(left[i])));
        for (int i = 0; i < right.length; i++) {
            int r = right[i];
            int smallest =
                    Arrays.stream(left).filter(a -> Math.abs(a - r) <= 2).min().orElse(-1);
            groupOfId.put(
                    left.length + i + 1,
                    smallest < 0
                            ? -1
                            : Arrays.stream(left).map(choice).anyMatch(chosen -> chosen == r)
                                    ? r
                                    : choice.applyAsInt(smallest));
        }
        List<List<Long>> expected = groupOfId.values().stream()
                .filter(group -> group >= 0)
                .distinct()
                .map(group -> groupOfId.keySet().stream()
                        .filter(id -> groupOfId.get(id).equals(group))
                        .map(Long::valueOf)
                        .toList())
                .toList();
        Rule near = Rule.named("Near")
                .when(Field.source1("Amount").within(Tolerance.amount(2), Field.source2("Amount")))
                .setTo(Status.MATCHED);
        assertThat(Results.matches(Reconciliation.of(amounts(left), amounts(right), MatchSpec.on("Ref"))
                        .apply(List.of(near))))
                .isEqualTo(expected);
    }

    private static Table amounts(int[] values) {
        return Tables.of(
                HEADER, Arrays.stream(values).mapToObj(value -> ", " + value).toArray(String[]::new));
    }

    @Test
    void aRuleThatMakesNoSenseIsRefusedWhenBuilt() {
        assertThatThrownBy(() -> Rule.named("r").setTo(Status.OPEN))
                .hasMessage("The rule \"r\" has no condition. Give it exactly one, with when or whenSql.");
        assertThatThrownBy(() -> Rule.named("r").when(SAME_REF).whenSql("1 = 1").setTo(Status.OPEN))
                .hasMessageContaining("has both a filter and SQL");
        assertThatThrownBy(() ->
                        Rule.named("r").when(Field.source1("Ref").isEmpty()).setTo(Status.MATCHED))
                .hasMessageContaining("cannot set Matched");
        assertThatThrownBy(() -> Rule.named("r").whenSql("\"Ref\" = 'x'").setTo(Status.MATCHED))
                .hasMessageContaining("cannot set Matched");
        assertThatThrownBy(() -> Rule.named("r")
                        .when(SAME_REF.and(Field.of("Ref").isEmpty()))
                        .setTo(Status.OPEN))
                .hasMessageContaining("Say source1 or source2 for each");
        assertThatThrownBy(() -> Rule.named("r").whenSql(" ").setTo(Status.OPEN))
                .hasMessageContaining("must not be empty");
        assertThatThrownBy(() ->
                        Rule.named("r").whenSql("source1.a = 1) OR (1 = 1").setTo(Status.OPEN))
                .hasFieldOrPropertyWithValue("code", Code.INVALID_SQL);
    }

    @Test
    void aFailingRuleIsNamed() {
        Rule typo = Rule.named("Typo")
                .priority(99)
                .when(Field.of("Amont").isEmpty())
                .setTo(Status.RESOLVED);
        assertThatThrownBy(() -> START.apply(List.of(BY_REF, typo)))
                .hasMessage(
                        "The rule \"Typo\" failed, so no rule was applied. source1 has no column \"Amont\". It has Ref, Amount. Did you mean \"Amount\"?");
        assertThatThrownBy(() -> START.apply(
                        List.of(Rule.named("Q").whenSql("source1.Ref = 'x'").setTo(Status.RESOLVED))))
                .hasMessageContaining("needs a source");
    }

    @Test
    void anUnqualifiedRuleSkipsASourceWithNoneOfItsColumns() {
        Reconciliation result = Reconciliation.of(Tables.of("Memo, K", ", a"), Tables.of("K", "b"), MatchSpec.on("K"));
        Criterion noMemo = Field.of("Memo").isEmpty();
        assertThat(Tables.column(
                        result.apply(List.of(Rule.named("r").when(noMemo).setTo(Status.RESOLVED)))
                                .rows(),
                        "STATUS"))
                .containsExactly("Resolved", "Open");
        assertThatThrownBy(() -> result.apply(List.of(
                        Rule.named("r").when(noMemo.or(Field.of("K").isEmpty())).setTo(Status.RESOLVED))))
                .hasMessageContaining("source2 has no column \"Memo\"");
    }
}
