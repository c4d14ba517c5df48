package dev.tieout.filter.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.filter.Criterion;
import dev.tieout.filter.Criterion.Comparison;
import dev.tieout.filter.Field;
import dev.tieout.filter.Operator;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Lists;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.Stream;

/**
 * Evaluates a criterion that names both sources, without visiting the pairs that it links. The criterion is spread into
 * alternatives joined by OR, and each alternative is answered from the pairing engine's indexes.
 */
final class Links {
    private static final int MOST_ALTERNATIVES = 1024;

    private Links() {}

    static int[] first(Criterion criterion, ColumnTable left, ColumnTable right, IntBinaryOperator order, Job job) {
        int[] first = null;
        for (List<Criterion> parts : alternatives(criterion, left, right)) {
            int[] found = Heap.guard(() -> new Alternative(parts, left, right, job).firstLinks(order));
            for (int row = 0; first != null && row < found.length; row++) {
                found[row] = Rows.earlier(found[row], first[row], order);
            }
            first = found;
        }
        return requireNonNull(first);
    }

    static boolean namesBothSources(Criterion criterion) {
        return criterion.fields().stream().map(Field::scope).distinct().count() > 1;
    }

    private static List<List<Criterion>> alternatives(Criterion criterion, ColumnTable left, ColumnTable right) {
        if (!namesBothSources(criterion)) {
            return List.of(List.of(criterion));
        }
        if (criterion instanceof Comparison comparison) {
            Comparisons.requireOperatorFits(comparison, Alternative.column(comparison.field(), left, right));
            boolean expands = comparison.operator() == Operator.BETWEEN || comparison.operator() == Operator.IS_ANY_OF;
            return expands ? alternatives(Comparisons.expanded(comparison), left, right) : List.of(List.of(comparison));
        }
        if (criterion instanceof Criterion.Any any) {
            return limited(any.parts().stream().flatMap(part -> alternatives(part, left, right).stream()));
        }
        List<List<Criterion>> products = List.of(List.of());
        for (Criterion part : ((Criterion.All) criterion).parts()) {
            List<List<Criterion>> choices = alternatives(part, left, right);
            products = limited(products.stream()
                    .flatMap(product -> choices.stream().map(choice -> Lists.plus(product, choice))));
        }
        return products;
    }

    private static List<List<Criterion>> limited(Stream<List<Criterion>> alternatives) {
        List<List<Criterion>> list = alternatives.limit(MOST_ALTERNATIVES + 1).toList();
        if (list.size() > MOST_ALTERNATIVES) {
            throw new TieoutException(
                    Code.LIMIT_EXCEEDED,
                    "The ORs between the two sources multiply to more than " + MOST_ALTERNATIVES
                            + " alternatives. Split the rule, or write it in SQL.");
        }
        return list;
    }
}
