package dev.tieout.source.internal;

import dev.tieout.dialect.CanonicalText;
import dev.tieout.dialect.ExactKey;
import dev.tieout.dialect.SqlColumn;
import dev.tieout.dialect.SqlPart;
import dev.tieout.dialect.SqlWriter;
import dev.tieout.source.GuardedSql;
import dev.tieout.source.QueryResult;
import dev.tieout.source.Source;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnBuilder;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.text.Names;
import java.util.List;

/**
 * One of two queries that are compared, as a part of a larger statement. There its columns go by position: c0, c1 ….
 *
 * @param number 1 or 2
 * @param query in parentheses
 * @param sample its columns, and perhaps some rows
 */
public record SideQuery(int number, Source source, SqlPart query, QueryResult sample) {
    /** Returns the statement that gives a query's sample. */
    public static GuardedSql sampling(SqlPart query, int rows, Source source) {
        return source.dialect()
                .writer()
                .limit(SqlPart.of("SELECT * FROM {} q", query), rows)
                .guard(source.dialect());
    }

    public ColumnTable shape() {
        return ColumnTable.of(sample.table());
    }

    public SqlWriter writer() {
        return source.dialect().writer();
    }

    public int width() {
        return shape().columns().size();
    }

    public SqlColumn column(String name) {
        return column(Names.resolve(shape().columnNames(), name, "source" + number));
    }

    public SqlColumn column(int index) {
        return SqlColumn.of(SqlPart.of("c" + index), sample, index);
    }

    public SqlPart half(ExactKey key) {
        return number == 1 ? key.first() : key.second();
    }

    /** Returns the name of one of this side's steps, which no table of a user's is likely to have. */
    public SqlPart step(String name) {
        return SqlPart.quoted("tieout_" + name + number);
    }

    public SqlPart columns() {
        return SqlPart.list(width(), i -> column(i).sql());
    }

    /** Returns the WITH entry that defines the step "rows". */
    public SqlPart rows() {
        return SqlPart.of("{} ({}) AS {}", step("rows"), columns(), query);
    }

    /** Returns a query on the step "rows". What follows its FROM may be empty. */
    public SqlPart select(SqlPart list, SqlPart rest) {
        return SqlPart.of("WITH {}\nSELECT {}\nFROM {} {}", rows(), list, step("rows"), rest);
    }

    /** Returns texts that may hold JSON as a source gives a JSON column. */
    public static Column asJson(Column texts) {
        ColumnBuilder json = ColumnBuilder.of(ColumnType.TEXT, texts.size());
        for (int row = 0; row < texts.size(); row++) {
            String text = texts.text(row);
            json.add(text == null ? null : CanonicalText.json(text));
        }
        return json.build();
    }

    /** Joins some of this query's results. With none, it gives the columns and no row. */
    public ColumnTable endToEnd(List<ColumnTable> results) {
        return ColumnTable.concat(Lists.plus(List.of(shape().head(0)), results));
    }
}
