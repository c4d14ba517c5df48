package dev.tieout.reconcile.internal;

import dev.tieout.filter.Criterion;
import dev.tieout.filter.internal.RowFilter;
import dev.tieout.table.internal.column.RowOrder;
import dev.tieout.table.internal.job.Job;
import java.util.BitSet;
import java.util.function.IntBinaryOperator;

/** A rule's condition, on whatever evaluates it. Items are a scope's rows, and through two scopes source1's come first. */
interface RuleCondition {
    /** Returns the items for which a condition on one source holds. */
    BitSet matching(RuleScope scope);

    /** Returns, for each item, the first item with the smallest key among those it is linked to, or -1. */
    int[] firstLinks(RuleScope left, RuleScope right);

    /** Evaluates a criterion with the pairing engine's indexes. */
    record Filter(Criterion criterion, Job job) implements RuleCondition {
        @Override
        public BitSet matching(RuleScope scope) {
            return RowFilter.matching(criterion, scope.table(), scope.name(), job);
        }

        @Override
        public int[] firstLinks(RuleScope left, RuleScope right) {
            int leftCount = left.rows().length;
            RowOrder leftOrder = RowOrder.ascending(left.table().columns());
            RowOrder rightOrder = RowOrder.ascending(right.table().columns());
            IntBinaryOperator order = (a, b) -> {
                int byKey = a < leftCount
                        ? leftOrder.applyAsInt(a, b)
                        : rightOrder.applyAsInt(a - leftCount, b - leftCount);
                return byKey != 0 ? byKey : Integer.compare(a, b);
            };
            return RowFilter.firstLinks(criterion, left.table(), right.table(), order, job);
        }
    }
}
