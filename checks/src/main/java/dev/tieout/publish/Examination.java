package dev.tieout.publish;

import dev.tieout.check.SentQuery;
import dev.tieout.check.internal.Statements;
import dev.tieout.source.GuardedSql;
import dev.tieout.source.Source;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Job;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;

/** Takes one question through the five steps. */
final class Examination {
    private static final List<String> STEPS =
            List.of(Step.GUARD, Step.EXECUTION, Step.INTEGRITY, Step.STATUS_EXCLUSION, Step.RECONCILIATION);

    /** These say nothing about the candidate, so they are no verdict on it. */
    private static final Set<Code> NOT_A_VERDICT = EnumSet.of(Code.SOURCE_UNAVAILABLE, Code.TIMED_OUT, Code.CANCELLED);

    /** A candidate with more rows than there are groups fails anyway. A few of them show why. */
    private static final int SURPLUS_ROWS = 100;

    private final Measure measure;
    private final Question question;
    private final Source source;
    private final Job job;
    private final Optional<DateRange> covered;
    private final List<SentQuery> statements = new ArrayList<>();
    private final Map<String, Step> steps = new HashMap<>();
    private Optional<Table> expectedRows = Optional.empty();
    private Optional<Table> candidateRows = Optional.empty();
    private Optional<Table> publishedRows = Optional.empty();

    Examination(Measure measure, Question question, Source source, Job job) {
        this.measure = measure;
        this.question = question;
        this.source = source;
        this.job = job;
        this.covered =
                question.period().overlap(measure.coverage().orElseThrow().days());
    }

    Evidence run() {
        DateRange days = covered.orElse(question.period());
        GateQuery own = new GateQuery(measure, question, days, source);
        Optional<GuardedSql> candidate = attempt(
                Step.GUARD,
                "one query that only reads",
                () -> GuardedSql.of(
                        question.candidate().orElseThrow(),
                        source.dialect(),
                        Map.of("From", days.first(), "To", days.last())));
        if (candidate.isPresent() && covered.isPresent()) {
            source.inOneSnapshot(() -> {
                compare(recompute(own), candidate.get());
                return true;
            });
        }
        return Evidence.draft(
                        measure,
                        question,
                        source.name(),
                        job.options().clock().instant().truncatedTo(ChronoUnit.MILLIS))
                .zone(Optional.of(source.zone()))
                .parameters(covered)
                .statements(statements)
                .steps(STEPS.stream()
                        .map(name -> steps.getOrDefault(name, new Step(name, Step.Result.NOT_RUN, List.of())))
                        .toList())
                .expectedRows(expectedRows)
                .candidateRows(candidateRows)
                .publishedRows(publishedRows)
                .build();
    }

    private Recomputation recompute(GateQuery own) {
        try {
            Recomputation recomputed = Recomputation.of(
                    Statements.execute(source, own.sql(), OptionalLong.empty(), job, statements),
                    own,
                    measure,
                    question,
                    source);
            expectedRows = Optional.of(recomputed.groups());
            add(Step.of(Step.INTEGRITY, recomputed.integrity()));
            return recomputed;
        } catch (TieoutException e) {
            throw NOT_A_VERDICT.contains(e.code())
                    ? e
                    : new TieoutException(
                            e.code(),
                            "The measure \"" + measure.name() + "\" cannot be computed: " + e.getMessage()
                                    + (measure.lookups().isEmpty()
                                            ? ""
                                            : " A lookup's column is written TABLE.COLUMN."),
                            e);
        }
    }

    private void compare(Recomputation recomputed, GuardedSql candidate) {
        OptionalLong limit = OptionalLong.of((long) recomputed.groups().rowCount() + SURPLUS_ROWS);
        String columns = (question.isGrouped() ? "\"Group\", " : "") + "\"Value\" and \"Items\"";
        attempt(Step.EXECUTION, "a result with " + columns, () -> {
                    ColumnTable rows = Statements.execute(source, candidate, limit, job, statements);
                    candidateRows = Optional.of(rows);
                    return Candidate.inShape(rows, question, recomputed, source.zone());
                })
                .ifPresent(rows -> {
                    GroupComparison comparison = new GroupComparison(measure, question, recomputed, rows, job);
                    add(Step.of(Step.STATUS_EXCLUSION, comparison.items()));
                    add(Step.of(Step.RECONCILIATION, comparison.values()));
                    if (steps.values().stream().allMatch(step -> step.result() == Step.Result.PASSED)) {
                        publishedRows = Optional.of(comparison.published());
                    }
                });
    }

    private <T> Optional<T> attempt(String step, String expected, Supplier<T> action) {
        try {
            T result = action.get();
            add(Step.of(step, List.of(new Step.Finding("The candidate", expected, expected, true))));
            return Optional.of(result);
        } catch (TieoutException e) {
            if (NOT_A_VERDICT.contains(e.code())) {
                throw e;
            }
            add(Step.of(
                    step, List.of(new Step.Finding("The candidate", expected, "an error: " + e.getMessage(), false))));
            return Optional.empty();
        }
    }

    private void add(Step step) {
        steps.put(step.name(), step);
    }
}
