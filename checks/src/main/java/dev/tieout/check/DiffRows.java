package dev.tieout.check;

import dev.tieout.dialect.SqlColumn;
import dev.tieout.match.Condition;
import dev.tieout.match.internal.Agreement;
import dev.tieout.source.internal.HashedComparison;
import dev.tieout.source.internal.SideQuery;
import dev.tieout.source.internal.SpelledValues;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A diff's two queries, each of which gives the compared columns in their order. */
record DiffRows(DiffColumns columns, List<SideQuery> queries, Job job) {
    DiffRows {
        List<Condition> compared = columns.compared();
        for (int i = 0; i < compared.size(); i++) {
            SpelledValues.requireComparable(
                    "the target's " + Names.quote(compared.get(i).source1()),
                    queries.get(0).column(i),
                    "the reference's " + Names.quote(compared.get(i).source2()),
                    queries.get(1).column(i));
        }
    }

    /** Compares rows of the two queries. A text that is compared with JSON is read as JSON. */
    Diff diff(ColumnTable target, ColumnTable reference) {
        return new Diff(columns, withJson(0, target), withJson(1, reference), job);
    }

    private ColumnTable withJson(int side, ColumnTable rows) {
        List<Column> cells = IntStream.range(0, rows.columns().size())
                .mapToObj(i -> {
                    SqlColumn own = queries.get(side).column(i);
                    return queries.get(1 - side).column(i).isJson() && !own.isJson() && own.type() == ColumnType.TEXT
                            ? SideQuery.asJson(rows.column(i))
                            : rows.column(i);
                })
                .toList();
        return new ColumnTable(queries.get(side).shape().columnNames(), cells);
    }

    List<HashedComparison.Columns> hashed() {
        List<HashedComparison.Columns> hashed = new ArrayList<>();
        for (Condition condition : columns.compared()) {
            SqlColumn first = queries.get(0).column(hashed.size());
            SqlColumn second = queries.get(1).column(hashed.size());
            boolean identifies = columns.keys().isEmpty() || columns.keys().contains(condition);
            hashed.add(new HashedComparison.Columns(
                    first,
                    second,
                    // Equal JSON can be spelled in two ways.
                    identifies && condition.isExact() && !first.isJson() && !second.isJson(),
                    Agreement.holdsForEqualCells(
                            condition, queries.get(0).shape(), queries.get(1).shape())));
        }
        return hashed;
    }
}
