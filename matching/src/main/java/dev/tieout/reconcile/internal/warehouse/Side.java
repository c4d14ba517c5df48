package dev.tieout.reconcile.internal.warehouse;

import dev.tieout.source.GuardedSql;
import dev.tieout.source.internal.SqlPart;
import dev.tieout.table.internal.Column;
import dev.tieout.table.internal.ColumnTable;
import dev.tieout.table.internal.Names;
import dev.tieout.table.internal.WordColumn;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One of a cross-check's queries, as a part of a larger statement. There its columns go by position: c0, c1 ….
 *
 * @param number 1 or 2
 * @param shape its columns, with no rows
 */
record Side(int number, GuardedSql query, ColumnTable shape) {
    int width() {
        return shape.columns().size();
    }

    int indexOf(String column) {
        return Names.resolve(shape.columnNames(), column, "source" + number);
    }

    Term term(int index) {
        Column column = shape.column(index);
        return new Term(
                "c" + index, column.type(), column instanceof WordColumn words ? words.scale() : 0, query.dialect());
    }

    /** Returns the name of one of this side's steps, which no table of a user's is likely to have. */
    String step(String name) {
        return "\"tieout_" + name + number + "\"";
    }

    /** Returns the WITH entry that defines the step "rows". */
    SqlPart rows() {
        return SqlPart.of(step("rows") + " (" + list(width(), i -> "c" + i) + ") AS {}", SqlPart.subquery(query));
    }

    static String list(int count, IntFunction<String> item) {
        return join(", ", count, item);
    }

    static String join(String separator, int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }
}
