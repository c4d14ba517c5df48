package dev.tieout.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.filter.Criterion;
import dev.tieout.filter.Field;
import dev.tieout.match.MatchSpec;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.testing.Tables;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.ActionChain;
import net.jqwik.api.state.Transformer;

class WorkflowPropertiesTest {
    private static final String HEADER = "Ref, Amount:NUMBER";

    /** A reconciliation, and what its rows were when it was made. */
    private record Step(Reconciliation value, String rows, Step earlier) {
        static Step of(Reconciliation value, Step earlier) {
            return new Step(value, value.rows().toString(), earlier);
        }
    }

    @Provide
    Arbitrary<ActionChain<Step>> workflows() {
        Action.Independent<Step> anything = () -> Arbitraries.longs()
                .map(seed -> Transformer.transform("step " + seed, step -> act(step, new Random(seed))));
        MatchSpec spec =
                MatchSpec.on("Ref").and("Amount").then(MatchSpec.on("Ref").andSums("Amount"));
        return ActionChain.startWith(
                        () -> Step.of(Reconciliation.of(table(new Random(1)), table(new Random(2)), spec), null))
                .withAction(anything)
                .withMaxTransformations(30);
    }

    @Property(seed = "11")
    void anySequenceOfChangesKeepsTheLaws(@ForAll("workflows") ActionChain<Step> workflow) {
        Step last = workflow.withInvariant(WorkflowPropertiesTest::checkLaws).run();
        for (Step step = last; step != null; step = step.earlier) {
            assertThat(step.value.rows()).hasToString(step.rows);
        }
    }

    @Property(tries = 300, seed = "12")
    void aRefreshWithTheSameRowsAndRulesKeepsEveryDecisionAndMatch(@ForAll long seed) {
        Random random = new Random(seed);
        List<Rule> rules = List.of(rule(random), rule(random));
        Reconciliation job = Reconciliation.of(
                        table(random),
                        table(random),
                        MatchSpec.on("Ref")
                                .and("Amount")
                                .then(MatchSpec.on("Ref").andSums("Amount")))
                .apply(rules);
        for (int step = 0; step < 12; step++) {
            long[] ids = random.longs(1, job.overview().total() + 1)
                    .distinct()
                    .limit(2)
                    .toArray();
            long matchId = job.row(ids[0]).matchId().orElse(0);
            job = switch (random.nextInt(3)) {
                case 0 -> job.mark(SubStatus.ON_HOLD, ids[0]);
                case 1 -> job.mark(Status.RESOLVED, ids[0]);
                default ->
                    matchId != 0
                            ? job.undoMatch(matchId)
                            : job.row(ids[1]).matchId().isEmpty() ? job.matchManually(ids) : job;
            };
        }
        Reconciliation again =
                job.refresh(Refresh.of(job.source1(), job.source2()).applying(rules));
        assertThat(again.refreshReport().orElseThrow().lapsed()).isEmpty();
        assertThat(Results.matches(again)).isEqualTo(Results.matches(job));
    }

    private static void checkLaws(Step step) {
        Reconciliation now = step.value;
        Table rows = now.rows();
        List<String> statuses = Tables.column(rows, "STATUS");
        List<String> matchIds = Tables.column(rows, "MATCH_ID");
        for (int row = 0; row < rows.rowCount(); row++) {
            String matchId = matchIds.get(row);
            assertThat(matchId != null).isEqualTo(statuses.get(row).equals("Matched"));
            if (matchId != null) {
                assertThat(now.rowsOfMatch(Long.parseLong(matchId)))
                        .hasSize(Collections.frequency(matchIds, matchId))
                        .hasSizeGreaterThan(1);
            }
        }
        int leftCount = now.source1().rowCount();
        for (Status status : Status.values()) {
            assertThat(now.overview().source1().count(status))
                    .isEqualTo(Collections.frequency(statuses.subList(0, leftCount), status.label()));
            assertThat(now.overview().count(status)).isEqualTo(Collections.frequency(statuses, status.label()));
        }

        assertThat(Tables.column(rows, "ID"))
                .hasSize((int) now.overview().total())
                .doesNotHaveDuplicates();
        if (step.earlier != null) {
            List<HistoryEntry> before = step.earlier.value.history();
            assertThat(now.history().subList(0, before.size())).isEqualTo(before);
        }
        Reconciliation restored = now.restoreDecisions();
        assertThat(restored.restoreDecisions().history()).isEqualTo(restored.history());
    }

    private static Step act(Step step, Random random) {
        Reconciliation now = step.value;
        List<String> known = Tables.column(now.rows(), "ID");
        long[] ids = random.ints(2 + random.nextInt(2), 0, known.size())
                .mapToLong(i -> Long.parseLong(known.get(i)))
                .toArray();
        try {
            return Step.of(
                    switch (random.nextInt(8)) {
                        case 0, 1 -> now.matchManually(ids);
                        case 2 -> now.mark(Status.values()[random.nextInt(4)], ids[0]);
                        case 3 -> now.undoMatch(now.row(ids[0]).matchId().orElse(0));
                        case 4, 5 -> now.apply(List.of(rule(random), rule(random)));
                        case 6 -> now.restoreDecisions();
                        default ->
                            now.refresh(Refresh.of(
                                            random.nextBoolean() ? now.source1() : table(random),
                                            random.nextBoolean() ? now.source2() : table(random))
                                    .trackedBy(List.of("Ref"), List.of())
                                    .applying(List.of(rule(random))));
                    },
                    step);
        } catch (TieoutException refused) {
            assertThat(refused.code()).isEqualTo(Code.ACTION_REFUSED);
            return step;
        }
    }

    private static Rule rule(Random random) {
        Rule.Draft rule =
                random.nextBoolean() ? Rule.named("any") : Rule.named("open").onlyOpen();
        Status status = Status.values()[random.nextInt(4)];
        Criterion amount = Field.source1("Amount").isEqualTo(random.nextInt(4));
        Criterion link = Field.source1("Ref")
                .isEqualTo(Field.source2("Ref"))
                .and(Field.source1("Amount").isLessThan(Field.source2("Amount")));
        return rule.priority(random.nextInt(3))
                .when(status == Status.MATCHED || random.nextBoolean() ? link : amount)
                .setTo(status);
    }

    private static Table table(Random random) {
        return Tables.of(
                HEADER,
                Stream.generate(() -> (char) ('a' + random.nextInt(5)) + ", " + random.nextInt(4))
                        .limit(4 + random.nextInt(6))
                        .toArray(String[]::new));
    }
}
