package dev.tieout.reconcile;

import dev.tieout.table.internal.rows.Rows;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a {@link HistoryEntry} did beside setting its rows.
 *
 * @param reopened the rows that it reopened by taking others out of their match. They end the entry's row IDs.
 * @param brokenMatches the Match Ids that it ended
 * @param reducedMatches the Match Ids of rules' groups that it took rows out of, and that stand without them
 * @param adjustment what it booked a match's difference as; empty also where it took an adjustment back
 * @param differences the difference that it adjusted, by currency; the key is empty where there is no currency
 * @param refreshReport what a refresh or a rematch found
 * @param isIdle whether it was a refresh that found the same rows, and so changed nothing
 * @param assignee whom it assigned its rows to, or empty
 * @param remainders the rows that it made of what part payments left
 * @param rejoined the remainders that it ended
 */
public record Effects(
        List<Long> reopened,
        List<Long> brokenMatches,
        List<Long> reducedMatches,
        Optional<Adjustment> adjustment,
        Map<String, BigDecimal> differences,
        Optional<RefreshReport> refreshReport,
        boolean isIdle,
        String assignee,
        List<Remainder> remainders,
        List<Remainder> rejoined) {
    /** Nothing but the rows' statuses. */
    public static final Effects NONE = onMatches(List.of(), List.of(), List.of());

    /** Copies the lists, and sorts the currencies. */
    public Effects {
        reopened = Rows.asIds(Rows.ofIds(reopened));
        brokenMatches = Rows.asIds(Rows.ofIds(brokenMatches));
        reducedMatches = Rows.asIds(Rows.ofIds(reducedMatches));
        differences = differences.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(differences));
        remainders = List.copyOf(remainders);
        rejoined = List.copyOf(rejoined);
    }

    /** Returns these effects with the remainders that were made, and those that were ended. */
    public Effects withRemainders(List<Remainder> made, List<Remainder> ended) {
        return new Effects(
                reopened,
                brokenMatches,
                reducedMatches,
                adjustment,
                differences,
                refreshReport,
                isIdle,
                assignee,
                made,
                ended);
    }

    /** Returns the effects of a decision or a rule. */
    public static Effects onMatches(List<Long> reopened, List<Long> broken, List<Long> reduced) {
        return new Effects(
                reopened,
                broken,
                reduced,
                Optional.empty(),
                Map.of(),
                Optional.empty(),
                false,
                "",
                List.of(),
                List.of());
    }

    /** Returns the effects of an assignment. */
    public static Effects assigning(String assignee) {
        return new Effects(
                List.of(),
                List.of(),
                List.of(),
                Optional.empty(),
                Map.of(),
                Optional.empty(),
                false,
                assignee,
                List.of(),
                List.of());
    }
}
