package dev.tieout.reconcile.internal;

import dev.tieout.reconcile.Explanation;
import dev.tieout.reconcile.Overview;
import dev.tieout.reconcile.Status;
import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.text.Names;
import dev.tieout.table.internal.text.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A reconciliation for a terminal: the overview, and the first Open rows with their reasons. */
public final class Summary {
    private static final int ROWS_SHOWN = 10;

    private Summary() {}

    /** Returns why rows with these counts are not reconciled, if they are not. */
    public static Optional<String> failure(Overview overview) {
        if (overview.total() == 0) {
            return Optional.of("Not reconciled: both sources are empty, which proves nothing.");
        }
        return overview.unreconciled() == 0
                ? Optional.empty()
                : Optional.of("Not reconciled: " + Wording.count(overview.unreconciled(), "Open row") + ".");
    }

    /** Throws the {@link #failure}, if there is one, and shows the result if it has rows. */
    public static void requireReconciled(Overview overview, Object result) {
        failure(overview).ifPresent(why -> {
            throw new TieoutException(Code.REQUIREMENT_FAILED, why + (overview.total() == 0 ? "" : "\n\n" + result));
        });
    }

    /** Names the keys where a subset search ran out of steps, if it did. */
    public static Optional<String> exhaustedSearch(ReconciliationState state) {
        return state.exhaustedKeys().isEmpty()
                ? Optional.empty()
                : Optional.of("The subset search ran out of steps for: " + IdList.first(state.exhaustedKeys()));
    }

    static String of(ReconciliationState state) {
        return state.overview() + openRows(state);
    }

    /** Returns the paragraphs that follow the overview, each after an empty line. */
    public static String openRows(ReconciliationState state) {
        String exhausted = exhaustedSearch(state).map(notice -> "\n\n" + notice).orElse("");
        if (state.overview().unreconciled() == 0) {
            return exhausted;
        }
        int[] open = state.states().rowsWith(Status.OPEN);
        // Each source gets half of the lines, and any that the other does not need.
        int leftOpen = Rows.countBelow(open, state.inputs().leftCount());
        int leftShown = Math.min(leftOpen, Math.max(ROWS_SHOWN / 2, ROWS_SHOWN - (open.length - leftOpen)));
        int[] shown = IntStream.concat(Arrays.stream(open, 0, leftShown), Arrays.stream(open, leftOpen, open.length))
                .limit(ROWS_SHOWN)
                .toArray();
        ColumnTable rows = ResultRows.of(state, shown);
        List<String> names = new ArrayList<>(rows.columnNames());
        names.removeAll(List.of("STATUS", "MATCH_ID", "SUB_STATUS", "MATCHED_BY"));
        List<String> reasons = Explanations.of(state, open, shown).stream()
                .map(Explanation::text)
                .toList();
        ColumnTable table = rows.select(names.toArray(String[]::new))
                .with(Names.unused("REASON", new HashSet<>(names)), Column.of(ColumnType.TEXT, reasons));
        return exhausted + "\n\nOpen rows:\n" + table.toText(open.length);
    }
}
