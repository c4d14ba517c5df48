package dev.tieout.reconcile.internal;

import dev.tieout.match.ColumnPair;
import dev.tieout.match.Condition;
import dev.tieout.match.Ignore;
import dev.tieout.match.Tolerance;
import dev.tieout.match.internal.Agreement;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.Grouping;
import dev.tieout.table.internal.column.RowOrder;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.text.Names;
import java.util.List;
import java.util.Optional;

/**
 * The rows of both sources by their value in a column, such as the currency.
 *
 * @param ofRow each row's category
 * @param labels each category's value; of several spellings, the one that sorts first
 */
record Categories(int[] ofRow, Column labels) {
    private static final Tolerance ANY_SPELLING = Tolerance.ignoring(Ignore.CASE, Ignore.SPACES);

    /** Texts are one category if a pass matches them as equal, or if they are a currency in other capitals. */
    static Categories of(Inputs inputs, ColumnPair written, Job job) {
        RoleInference inference = inputs.inference();
        ColumnPair columns = inference.resolved(written);
        Column left = inputs.left().column(columns.source1());
        Column right = inputs.right().column(columns.source2());
        Aligned values = left.type() == right.type()
                ? Aligned.sameType(left, right)
                : Aligned.of(
                        left,
                        right,
                        () -> "source1 " + Names.quote(columns.source1()),
                        () -> "source2 " + Names.quote(columns.source2()));
        int[] spellingOfRow = Grouping.leaders(List.of(values), left.size(), right.size(), job);
        int[] firstRows = Grouping.number(spellingOfRow);
        Column spellings = Column.concat(List.of(
                values.left().take(inputs.rowsIn(0, firstRows)), values.right().take(inputs.rowsIn(1, firstRows))));
        int[] order = RowOrder.ascending(List.of(spellings)).sorted(spellings.size());
        Column sorted = spellings.take(order);

        Optional<Tolerance> overlooked = inputs.details().spec().passes().stream()
                .flatMap(pass -> pass.conditions().stream())
                .filter(condition -> condition.tolerance() instanceof Tolerance.Ignoring
                        && inference.resolved(condition).equals(columns))
                .map(Condition::tolerance)
                .findFirst()
                .or(() -> inference.roles().currency().filter(columns::equals).map(currency -> ANY_SPELLING));
        Column keys = overlooked.isPresent() && sorted.type() == ColumnType.TEXT
                ? Agreement.of(new Condition("", "", overlooked.get()), Aligned.sameType(sorted, sorted), job)
                        .values()
                        .left()
                : sorted;
        int[] categoryOfSorted = Grouping.leaders(List.of(keys), keys.size(), job);
        int[] firstSpellings = Grouping.number(categoryOfSorted);
        int[] categoryOfSpelling = new int[order.length];
        for (int i = 0; i < order.length; i++) {
            categoryOfSpelling[order[i]] = categoryOfSorted[i];
        }
        return new Categories(Rows.pick(categoryOfSpelling, spellingOfRow), sorted.take(firstSpellings));
    }

    /** Returns one category, with no value, for all rows. */
    static Categories one(int rows) {
        return new Categories(Heap.ints(rows), Column.ofNulls(ColumnType.TEXT, 1));
    }

    int count() {
        return labels.size();
    }
}
