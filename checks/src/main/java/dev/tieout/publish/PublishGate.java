package dev.tieout.publish;

import dev.tieout.source.Source;
import dev.tieout.table.RunOptions;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.spec.Require;

/**
 * Publishes a query's figures only if they equal those recomputed from a {@link Measure}. An answer costs two
 * statements: the gate's own, which owes nothing to the candidate, and the candidate. Immutable.
 *
 * <pre>{@code
 * Measure sales = Measure.named("Sales").from("ORDERS", "ID").sum("TOTAL").covering("PLACED_ON", first, last);
 * Answer answer = PublishGate.of(sales).answer(Question.between(first, last).answeredBy(sql), source);
 * }</pre>
 */
public final class PublishGate {
    private final Measure measure;

    private PublishGate(Measure measure) {
        this.measure = measure;
    }

    /**
     * Returns a gate for a measure that says what it covers.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if it does not
     */
    public static PublishGate of(Measure measure) {
        Require.that(
                measure.coverage().isPresent(),
                "The measure \"" + measure.name()
                        + "\" must say which days its data covers. Call covering(dateColumn, first, last).");
        return new PublishGate(measure);
    }

    /** Returns the measure. */
    public Measure measure() {
        return measure;
    }

    /**
     * Checks the question's candidate. Whatever is wrong with the candidate or the data withholds the answer.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if the question has no candidate;
     *     {@code SOURCE_UNAVAILABLE}, {@code TIMED_OUT} or {@code CANCELLED}; or, if the measure's own SQL does not run
     *     or gives no number, {@code INVALID_SQL}, {@code QUERY_FAILED}, {@code UNSUPPORTED}, {@code TYPE_MISMATCH} or
     *     {@code LIMIT_EXCEEDED}
     */
    public Answer answer(Question question, Source source) {
        return answer(question, source, RunOptions.defaults());
    }

    /** As {@link #answer(Question, Source)}, under a deadline and with a clock. */
    public Answer answer(Question question, Source source, RunOptions options) {
        Require.that(question.candidate().isPresent(), "The question has no query to check. Call answeredBy(sql).");
        return answerOf(new Examination(measure, question, source, Job.start(options)).run());
    }

    static Answer answerOf(Evidence evidence) {
        if (!evidence.failedSteps().isEmpty()) {
            return new Answer.Withheld(evidence);
        }
        return evidence.parameters().isEmpty() ? new Answer.Unavailable(evidence) : new Answer.Published(evidence);
    }

    @Override
    public String toString() {
        return "Gate for " + measure;
    }
}
