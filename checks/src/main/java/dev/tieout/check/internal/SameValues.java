package dev.tieout.check.internal;

import dev.tieout.match.Condition;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Pass;
import dev.tieout.match.Tolerance;
import dev.tieout.match.internal.Agreement;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnBuilder;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Numbers;
import dev.tieout.table.internal.rows.Rows;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Two tables and conditions under which NaN equals NaN and an infinity itself. The pairing engine lets those match
 * nothing, which is right for money and wrong for asking whether two copies are the same. So a column that holds one
 * gets two stand-ins: its finite values, and which of the others each cell is.
 */
public final class SameValues {
    private final Map<Condition, List<Condition>> standIns = new HashMap<>();
    private ColumnTable left;
    private ColumnTable right;

    public SameValues(ColumnTable left, ColumnTable right, List<Condition> conditions) {
        this.left = left;
        this.right = right;
        for (Condition condition : conditions) {
            Column a = left.column(condition.source1());
            Column b = right.column(condition.source2());
            if (!Numbers.notFinite(a).isEmpty() || !Numbers.notFinite(b).isEmpty()) {
                // Refuses unlike types under the columns' own names.
                Agreement.holdsForEqualCells(condition, left, right);
                String finite = "\0finite " + standIns.size();
                String other = "\0other " + standIns.size();
                this.left = this.left.with(finite, finite(a)).with(other, notFinite(a));
                this.right = this.right.with(finite, finite(b)).with(other, notFinite(b));
                standIns.put(
                        condition,
                        List.of(
                                new Condition(finite, finite, condition.tolerance()),
                                new Condition(other, other, Tolerance.exact())));
            }
        }
    }

    public ColumnTable left() {
        return left;
    }

    public ColumnTable right() {
        return right;
    }

    /** Returns a pass over {@link #left()} and {@link #right()}, in which NULL equals NULL too. */
    public MatchSpec on(List<Condition> conditions) {
        return MatchSpec.on(conditions.stream()
                        .flatMap(condition -> inPlaceOf(condition).stream())
                        .toList())
                .nullsMatch();
    }

    public Pass pass(List<Condition> conditions) {
        return on(conditions).passes().get(0);
    }

    public List<Condition> inPlaceOf(Condition condition) {
        return standIns.getOrDefault(condition, List.of(condition));
    }

    private static Column finite(Column column) {
        int[] rows = Rows.upTo(column.size());
        Numbers.notFinite(column).stream().forEach(row -> rows[row] = -1);
        return column.take(rows);
    }

    private static Column notFinite(Column column) {
        BitSet rows = Numbers.notFinite(column);
        ColumnBuilder names = ColumnBuilder.of(ColumnType.TEXT, column.size());
        for (int row = 0; row < column.size(); row++) {
            names.add(rows.get(row) ? column.text(row) : null);
        }
        return names.build();
    }
}
