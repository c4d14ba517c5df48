package dev.tieout.report.internal;

import dev.tieout.filter.Criterion;
import dev.tieout.filter.Field;
import dev.tieout.reconcile.internal.Inputs;
import dev.tieout.reconcile.internal.ReconciliationState;
import dev.tieout.reconcile.internal.ResultRows;
import dev.tieout.table.internal.text.Names;
import java.util.List;

/** Finds a source's columns among those of a reconciliation's rows, where they may have another name. */
final class SourceColumns {
    private final Inputs inputs;
    private final List<ResultRows.DataColumn> columns;

    SourceColumns(ReconciliationState state) {
        this.inputs = state.inputs();
        this.columns = ResultRows.dataColumns(inputs.left(), inputs.right());
    }

    int count() {
        return columns.size();
    }

    List<String> names() {
        return columns.stream().map(ResultRows.DataColumn::name).toList();
    }

    String name(int side, String written) {
        List<String> names = inputs.side(side).columnNames();
        String own = names.get(Names.resolve(names, written, "source" + (side + 1)));
        return columns.stream()
                .filter(column -> own.equals(side == 0 ? column.source1() : column.source2()))
                .findFirst()
                .orElseThrow()
                .name();
    }

    /** Rewrites a criterion so that a comparison on one source's field holds for that source's rows only. */
    Criterion resolve(Criterion criterion) {
        if (criterion instanceof Criterion.All all) {
            return new Criterion.All(all.parts().stream().map(this::resolve).toList());
        }
        if (criterion instanceof Criterion.Any any) {
            return new Criterion.Any(any.parts().stream().map(this::resolve).toList());
        }
        Criterion.Comparison comparison = (Criterion.Comparison) criterion;
        Field.Scope scope = Subject.scopeOf(comparison);
        return scope == Field.Scope.ANY
                ? comparison
                : Field.of("MATCH_SIDE")
                        .isEqualTo(scope == Field.Scope.SOURCE1 ? "source1" : "source2")
                        .and(new Criterion.Comparison(
                                resolve(comparison.field()),
                                comparison.operator(),
                                comparison.operands().stream()
                                        .map(operand -> operand instanceof Field field ? resolve(field) : operand)
                                        .toList(),
                                comparison.tolerance()));
    }

    private Field resolve(Field field) {
        return field.scope() == Field.Scope.ANY
                ? field
                : Field.of(name(field.scope() == Field.Scope.SOURCE1 ? 0 : 1, field.name()));
    }
}
