package dev.tieout.embedded.internal.query;

import dev.tieout.embedded.internal.expr.Expr;
import java.util.List;

/** A query, or what FROM takes, in DuckDB's SQL, with its columns. */
record Relation(String sql, List<OutputField> fields) {
    Relation {
        Expr.requireWritable(sql.length());
    }

    /** Returns the columns that {@code *} stands for. */
    List<OutputField> visible() {
        return fields.stream().filter(field -> !field.qualifiedOnly()).toList();
    }
}
