package dev.tieout.reconcile;

import dev.tieout.testing.Tables;
import java.util.List;
import java.util.stream.LongStream;

final class Results {
    private Results() {}

    /** Returns the IDs of each match's rows, in the order of their first rows. */
    static List<List<Long>> matches(Reconciliation result) {
        return Tables.column(result.rows(Status.MATCHED), "MATCH_ID").stream()
                .distinct()
                .map(id ->
                        result.rowsOfMatch(Long.parseLong(id)).stream().sorted().toList())
                .toList();
    }

    /** Names the rows of one expected match, by their IDs. */
    static List<Long> matchOfRows(long... ids) {
        return LongStream.of(ids).boxed().toList();
    }
}
