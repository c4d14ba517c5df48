package dev.tieout.filter.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.filter.Criterion;
import dev.tieout.filter.Criterion.Comparison;
import dev.tieout.filter.Field;
import dev.tieout.filter.Field.Scope;
import dev.tieout.filter.Operator;
import dev.tieout.match.internal.Candidates;
import dev.tieout.match.internal.Dimension;
import dev.tieout.match.internal.HalfLine;
import dev.tieout.match.internal.Window;
import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Grouping;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Criteria joined by AND, each on one source or comparing the two, sorted into filters, keys and ranges. */
final class Alternative {
    private final ColumnTable left;
    private final ColumnTable right;
    private final Job job;
    private final BitSet leftRows = new BitSet();
    private final BitSet rightRows = new BitSet();
    private final List<Aligned> keys = new ArrayList<>();
    private final List<Dimension> ranges = new ArrayList<>();
    private final List<Aligned> inequalities = new ArrayList<>();
    private final List<Comparison> searches = new ArrayList<>();

    Alternative(List<Criterion> parts, ColumnTable left, ColumnTable right, Job job) {
        this.left = left;
        this.right = right;
        this.job = job;
        leftRows.set(0, left.rowCount());
        rightRows.set(0, right.rowCount());
        for (Criterion part : parts) {
            if (Links.namesBothSources(part)) {
                add((Comparison) part);
            } else if (part.fields().get(0).scope() == Scope.SOURCE1) {
                leftRows.and(RowFilter.matching(part, left, "source1", job));
            } else {
                rightRows.and(RowFilter.matching(part, right, "source2", job));
            }
        }
        if (inequalities.size() > 10) {
            throw new TieoutException(
                    Code.LIMIT_EXCEEDED,
                    "A rule may join 10 comparisons with != between the two sources at most. Write it in SQL.");
        }
    }

    static Column column(Field field, ColumnTable left, ColumnTable right) {
        return field.scope() == Scope.SOURCE1
                ? left.column(field.name(), "source1")
                : right.column(field.name(), "source2");
    }

    private void add(Comparison comparison) {
        boolean fieldIsLeft = comparison.field().scope() == Scope.SOURCE1;
        Column field = column(comparison.field(), left, right);
        Column operand = column((Field) comparison.operands().get(0), left, right);
        leftRows.andNot((fieldIsLeft ? field : operand).nulls());
        rightRows.andNot((fieldIsLeft ? operand : field).nulls());
        if (Comparisons.searchesText(comparison.operator())) {
            searches.add(comparison);
            return;
        }
        Aligned asWritten = Comparisons.align(comparison, field, operand);
        Aligned values = fieldIsLeft ? asWritten : asWritten.swapped();
        if (comparison.operator() == Operator.DOES_NOT_EQUAL) {
            inequalities.add(numbered(values));
            return;
        }
        leftRows.andNot(values.leftInvalid());
        rightRows.andNot(values.rightInvalid());
        if (comparison.operator() == Operator.EQUALS) {
            keys.add(values);
            return;
        }
        Window window = Comparisons.window(comparison, asWritten);
        if (window != null) {
            ranges.add(new Dimension(values, window, !fieldIsLeft));
        }
    }

    /** Gives equal cells one number, so that "differs" is "below or above". What equals nothing gets its own. */
    private Aligned numbered(Aligned values) {
        int leftCount = left.rowCount();
        int[] leaders = Grouping.leaders(List.of(values), leftCount, right.rowCount(), job);
        Heap.reserve(12L * leaders.length);
        long[] numbers = Arrays.stream(leaders).asLongStream().toArray();
        values.rightInvalid().stream().forEach(row -> numbers[leftCount + row] = -1);
        return Aligned.sameType(
                new WordColumn(ColumnType.NUMBER, 0, numbers, leftCount, new BitSet()),
                new WordColumn(
                        ColumnType.NUMBER,
                        0,
                        Arrays.copyOfRange(numbers, leftCount, numbers.length),
                        right.rowCount(),
                        new BitSet()));
    }

    /** See {@link Links#first}. */
    int[] firstLinks(IntBinaryOperator order) {
        int[] first = null;
        for (int signs = 0; signs < 1 << inequalities.size(); signs++) {
            List<Dimension> all = new ArrayList<>(ranges);
            for (int i = 0; i < inequalities.size(); i++) {
                all.add(new Dimension(
                        inequalities.get(i), (signs >> i & 1) == 0 ? HalfLine.BELOW : HalfLine.ABOVE, false));
            }
            int[] known = first;
            first = Heap.guard(() ->
                    firstLinks(new Candidates(keys, all, false, left.rowCount(), right.rowCount()), order, known));
        }
        return requireNonNull(first);
    }

    private int[] firstLinks(Candidates everyRow, IntBinaryOperator order, int @Nullable [] known) {
        int leftCount = left.rowCount();
        if (known == null
                && searches.isEmpty()
                && leftRows.cardinality() == leftCount
                && rightRows.cardinality() == right.rowCount()) {
            return everyRow.best(order, job);
        }
        int[][] rows = {Rows.of(leftRows), Rows.of(rightRows)};
        Candidates index = everyRow.take(rows[0], rows[1]);
        for (Comparison search : searches) {
            int side = search.field().scope() == Scope.SOURCE1 ? 0 : 1;
            Column parts = column((Field) search.operands().get(0), left, right).take(rows[1 - side]);
            // A row appears once for each part that it holds, which turns the search into one more equal key.
            Occurrences found = Occurrences.find(
                    column(search.field(), left, right).take(rows[side]), parts, search.operator(), job);
            int[] all = Rows.upTo(parts.size());
            Aligned key = Aligned.sameType(parts.take(found.parts()), parts);
            index = side == 0
                    ? index.take(found.texts(), all).withKey(key)
                    : index.take(all, found.texts()).withKey(key.swapped());
            rows[side] = Rows.pick(rows[side], found.texts());
        }
        int[] rowOfItem = IntStream.concat(
                        Arrays.stream(rows[0]), Arrays.stream(rows[1]).map(row -> leftCount + row))
                .toArray();
        int[] links = index.best((a, b) -> order.applyAsInt(rowOfItem[a], rowOfItem[b]), job);
        int[] first = known != null ? known : Rows.filled(leftCount + right.rowCount(), -1);
        for (int item = 0; item < links.length; item++) {
            if (links[item] >= 0) {
                first[rowOfItem[item]] = Rows.earlier(first[rowOfItem[item]], rowOfItem[links[item]], order);
            }
        }
        return first;
    }
}
