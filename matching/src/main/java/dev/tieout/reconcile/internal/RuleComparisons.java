package dev.tieout.reconcile.internal;

import dev.tieout.filter.Criterion;
import dev.tieout.filter.Field;
import dev.tieout.filter.Operator;
import dev.tieout.match.ColumnPair;
import dev.tieout.query.internal.ConditionColumns;
import dev.tieout.reconcile.Rule;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.text.Names;
import java.util.List;
import java.util.function.Predicate;

/** Tells whether every pair that a rule links has had its amounts compared with each other. */
final class RuleComparisons {
    private RuleComparisons() {}

    static boolean compares(Rule rule, ColumnPair amount, Inputs inputs) {
        Predicate<List<Field>> namesBoth = fields -> names(fields, Field.Scope.SOURCE1, amount.source1(), inputs.left())
                && names(fields, Field.Scope.SOURCE2, amount.source2(), inputs.right());
        return rule.filter().isPresent()
                ? compares(rule.filter().get(), namesBoth)
                : new ConditionColumns(rule.sql().orElseThrow())
                        .alwaysTests(columns -> namesBoth.test(
                                columns.stream().map(SqlRules::field).toList()));
    }

    private static boolean compares(Criterion criterion, Predicate<List<Field>> namesBoth) {
        if (criterion instanceof Criterion.All all) {
            return all.parts().stream().anyMatch(part -> compares(part, namesBoth));
        }
        if (criterion instanceof Criterion.Any any) {
            return any.parts().stream().allMatch(part -> compares(part, namesBoth));
        }
        return ((Criterion.Comparison) criterion).operator() != Operator.of("!=") && namesBoth.test(criterion.fields());
    }

    private static boolean names(List<Field> fields, Field.Scope scope, String column, ColumnTable table) {
        List<String> names = table.columnNames();
        return fields.stream()
                .anyMatch(field -> field.scope() == scope && Names.find(names, field.name()) == names.indexOf(column));
    }
}
