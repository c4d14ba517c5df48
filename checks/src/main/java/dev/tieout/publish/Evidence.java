package dev.tieout.publish;

import dev.tieout.check.SentQuery;
import dev.tieout.table.Table;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Everything that an answer rests on. It is all that a store needs to keep, beside the digest.
 *
 * @param measure the declared truth
 * @param question what was asked, with the candidate's SQL
 * @param parameters the candidate's {@code :From} and {@code :To}; empty when none of the period is covered
 * @param statements what was sent: the gate's own statement and then the candidate
 * @param steps all five, in order
 * @param expectedRows Group, Value and Items as recomputed from the measure, if that ran
 * @param candidateRows what the candidate gave, if it ran; for diagnosis, not for showing as the answer
 * @param publishedRows Group, Value and Coverage, if the answer was published
 * @param source the source's name
 * @param time when the gate answered, to the millisecond
 */
public record Evidence(
        Measure measure,
        Question question,
        Optional<DateRange> parameters,
        List<SentQuery> statements,
        List<Step> steps,
        Optional<Table> expectedRows,
        Optional<Table> candidateRows,
        Optional<Table> publishedRows,
        String source,
        Instant time) {
    /** Copies the lists. */
    public Evidence {
        statements = List.copyOf(statements);
        steps = List.copyOf(steps);
    }

    /**
     * Returns the SHA-256 of every part, in hexadecimal. It covers each number's scale, so 1.5 and 1.50 differ. It is
     * no signature: whoever can change the evidence can compute it too.
     */
    public String digest() {
        return Digest.of(this);
    }

    List<String> failedSteps() {
        return steps.stream()
                .filter(step -> step.result() == Step.Result.FAILED)
                .map(Step::name)
                .toList();
    }

    boolean isPublishable() {
        return !steps.isEmpty() && steps.stream().allMatch(step -> step.result() == Step.Result.PASSED);
    }

    @Override
    public String toString() {
        return measure.name() + ", " + question + ", on " + source + " at " + time
                + steps.stream().map(step -> "\n" + step).collect(Collectors.joining());
    }
}
