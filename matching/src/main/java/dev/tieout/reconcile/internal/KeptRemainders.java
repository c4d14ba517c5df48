package dev.tieout.reconcile.internal;

import dev.tieout.reconcile.Remainder;
import dev.tieout.reconcile.Rule;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.rows.Rows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A refresh's new rows with the remainders that last: those whose first parent is still there, as a person saw it. */
final class KeptRemainders {
    final Inputs inputs;
    final List<Remainder> ended = new ArrayList<>();

    /** For each side, the old rows of its remainders, in that side's table. */
    final List<IntList> oldRows = List.of(new IntList(), new IntList());

    private final ReconciliationState before;

    /** The remainders that are rejoining go back into their parents in any case. */
    KeptRemainders(
            ReconciliationState before,
            Inputs given,
            List<Recognition> sides,
            List<Rule> rules,
            List<Remainder> rejoining) {
        this.before = before;
        Inputs kept = given;
        for (int side = 0; side < 2; side++) {
            kept = kept.with(side, keep(given, side, sides.get(side), rules, rejoining));
        }
        this.inputs = kept;
    }

    private ColumnTable keep(Inputs given, int side, Recognition found, List<Rule> rules, List<Remainder> rejoining) {
        Map<Remainder, Integer> roots = Remainders.withRoots(before, side);
        if (roots.isEmpty()) {
            return given.side(side);
        }
        RelevantColumns relevant = new RelevantColumns(given, side, rules);
        Set<String> amounts = roots.keySet().stream().map(Remainder::column).collect(Collectors.toSet());
        List<Aligned> keys = found.columns.named(name -> relevant.bearsOnDecisions(name) || amounts.contains(name));
        int[] newOfOld = Rows.filled(before.inputs().side(side).rowCount(), -1);
        for (int row = 0; row < found.oldOfNew.length; row++) {
            if (found.oldOfNew[row] >= 0
                    && (!found.changed.get(row) || CommonColumns.areEqual(keys, found.oldOfNew[row], row))) {
                newOfOld[found.oldOfNew[row]] = row;
            }
        }
        Map<Remainder, Integer> lasting = new LinkedHashMap<>();
        Map<Long, BigDecimal> regained = new HashMap<>();
        roots.forEach((remainder, root) -> {
            ColumnTable table = given.side(side);
            if (newOfOld[root] >= 0
                    && !rejoining.contains(remainder)
                    && table.columnNames().contains(remainder.column())
                    && table.columnType(remainder.column()).isNumeric()) {
                lasting.put(remainder, newOfOld[root]);
            } else {
                ended.add(remainder);
            }
        });
        rejoining.forEach(
                remainder -> regained.merge(remainder.parentId(), amount(remainder, regained), BigDecimal::add));
        AmountChanges changes = new AmountChanges(Remainders.withCopies(
                given,
                side,
                lasting.values().stream().mapToInt(Integer::intValue).toArray()));
        lasting.forEach((remainder, root) -> {
            changes.set(
                    found.oldOfNew.length + oldRows.get(side).size(), remainder.column(), amount(remainder, regained));
            changes.add(root, remainder.column(), amount(remainder, regained).negate());
            oldRows.get(side)
                    .add(before.ids().row(remainder.id()) - before.inputs().start(side));
        });
        return changes.table();
    }

    private BigDecimal amount(Remainder remainder, Map<Long, BigDecimal> regained) {
        return Remainders.amountOf(before, remainder.id(), remainder.column())
                .add(regained.getOrDefault(remainder.id(), BigDecimal.ZERO));
    }
}
