package dev.tieout.reconcile.internal;

import dev.tieout.match.ColumnPair;
import dev.tieout.match.internal.Pairing;
import dev.tieout.reconcile.Overview;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Numbers;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.text.Names;
import dev.tieout.table.internal.text.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Notices when next to nothing matched because the sources give the amount opposite signs. */
final class OppositeSigns {
    /** Zeros and refunds may match even so: up to one row in this many. */
    private static final int STRAY_MATCHES = 20;

    private OppositeSigns() {}

    static Optional<String> notice(ReconciliationState state, Overview overview) {
        Inputs inputs = state.inputs();
        if (overview.unreconciled() == 0 || STRAY_MATCHES * overview.reconciled() > overview.total()) {
            return Optional.empty();
        }
        RoleInference inference = inputs.inference();
        return inputs.details().spec().passes().stream()
                .flatMap(pass -> pass.comparisons().stream())
                .filter(condition -> !condition.isInside())
                .map(inference::resolved)
                .distinct()
                .filter(columns -> mayBeOpposite(inputs, columns))
                .flatMap(columns -> state.guard(() -> tryOpposite(state, columns)).stream())
                .findFirst();
    }

    private static boolean mayBeOpposite(Inputs inputs, ColumnPair columns) {
        List<Column> both =
                List.of(inputs.left().column(columns.source1()), inputs.right().column(columns.source2()));
        return both.stream().allMatch(column -> column.type().isNumeric())
                && (inputs.inference().negatedSide(columns) >= 0
                        || both.stream()
                                .map(column -> Numbers.exact((WordColumn) column))
                                .anyMatch(numbers -> IntStream.range(0, numbers.size())
                                        .anyMatch(row -> Numbers.signum(numbers, row) < 0)));
    }

    private static long countMatched(ReconciliationState state, ColumnTable right) {
        Inputs inputs = state.inputs();
        return Arrays.stream(Pairing.match(inputs.left(), right, inputs.specToRun(), state.startJob())
                        .matchOfRow())
                .filter(match -> match > 0)
                .count();
    }

    private static Optional<String> tryOpposite(ReconciliationState state, ColumnPair columns) {
        Inputs inputs = state.inputs();
        List<Column> flipped = new ArrayList<>(inputs.right().columns());
        int place = inputs.right().columnNames().indexOf(columns.source2());
        flipped.set(place, Numbers.negated(Numbers.exact((WordColumn) flipped.get(place))));
        long matched = countMatched(state, new ColumnTable(inputs.right().columnNames(), flipped));
        // More than half of the smaller source, with its partners.
        if (matched
                <= Math.max(
                        Math.min(inputs.leftCount(), inputs.right().rowCount()),
                        2 * state.overview().reconciled())) {
            return Optional.empty();
        }
        // Rows that cancel out, or that a person has parted, would match with either sign.
        if (matched <= 2 * countMatched(state, inputs.right())) {
            return Optional.empty();
        }
        String name = Names.quote(columns.source2());
        return Optional.of("With the opposite sign in source2's " + name + ", " + Wording.count(matched) + " of "
                + Wording.count(inputs.rowCount(), "row") + " would match. "
                + (inputs.inference().negatedSide(columns) >= 0
                        ? "The spec should not negate it."
                        : "Say negatingSource2(" + name + "), or negate it in the query."));
    }
}
