package dev.tieout.reconcile.internal.warehouse;

import dev.tieout.dialect.ExactKey;
import dev.tieout.dialect.SqlColumn;
import dev.tieout.dialect.SqlPart;
import dev.tieout.source.GuardedSql;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.text.Names;

/**
 * One of a cross-check's queries, as a part of a larger statement. There its columns go by position: c0, c1 ….
 *
 * @param number 1 or 2
 * @param shape its columns, with no rows
 */
record SideQuery(int number, GuardedSql query, ColumnTable shape) {
    int width() {
        return shape.columns().size();
    }

    SqlColumn column(String name) {
        return column(Names.resolve(shape.columnNames(), name, "source" + number));
    }

    SqlColumn column(int index) {
        Column column = shape.column(index);
        return new SqlColumn(
                SqlPart.of("c" + index), column.type(), column instanceof WordColumn words ? words.scale() : 0);
    }

    SqlPart half(ExactKey key) {
        return number == 1 ? key.first() : key.second();
    }

    /** Returns the name of one of this side's steps, which no table of a user's is likely to have. */
    SqlPart step(String name) {
        return SqlPart.quoted("tieout_" + name + number);
    }

    SqlPart columns() {
        return SqlPart.list(width(), i -> column(i).sql());
    }

    /** Returns the WITH entry that defines the step "rows". */
    SqlPart rows() {
        return SqlPart.of("{} ({}) AS {}", step("rows"), columns(), SqlPart.subquery(query));
    }
}
