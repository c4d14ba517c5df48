package dev.tieout.reconcile.internal;

import dev.tieout.filter.Field;
import dev.tieout.filter.Field.Scope;
import dev.tieout.reconcile.Rule;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.text.Names;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one rule sees of one source.
 *
 * @param table the columns that the rule names, in the source's order, for the rows that it sees; a row's cells are its key
 * @param rows those rows' numbers in the source's table
 */
record RuleScope(int side, ColumnTable table, int[] rows) {
    /** Returns the scope of each source that the rule names. An unqualified rule skips a source with none of its columns. */
    static List<RuleScope> of(Rule rule, ReconciliationState state, @Nullable BitSet seen, Job job) {
        int[] open = seen == null ? null : Rows.of(seen);
        List<RuleScope> scopes = new ArrayList<>();
        for (int side = 0; side < 2; side++) {
            ColumnTable source = state.inputs().side(side);
            String owner = "source" + (side + 1);
            Scope other = side == 0 ? Scope.SOURCE2 : Scope.SOURCE1;
            List<Field> fields = rule.fields().stream()
                    .filter(field -> field.scope() != other)
                    .toList();
            ColumnTable otherSource = state.inputs().side(1 - side);
            if (fields.stream()
                    .anyMatch(field -> field.scope() != Scope.ANY || has(source, field) || !has(otherSource, field))) {
                String[] names = fields.stream()
                        .map(field -> Names.resolve(source.columnNames(), field.name(), owner))
                        .distinct()
                        .sorted()
                        .map(source.columnNames()::get)
                        .toArray(String[]::new);
                int[] rows = open == null
                        ? Rows.upTo(source.rowCount())
                        : state.inputs().rowsIn(side, open);
                scopes.add(new RuleScope(
                        side,
                        open == null
                                ? source.select(names)
                                : source.select(names).take(rows, job),
                        rows));
            }
        }
        return scopes;
    }

    private static boolean has(ColumnTable source, Field field) {
        return Names.find(source.columnNames(), field.name()) >= 0;
    }

    String name() {
        return "source" + (side + 1);
    }
}
