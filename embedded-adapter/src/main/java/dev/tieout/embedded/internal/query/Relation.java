package dev.tieout.embedded.internal.query;

import java.util.List;

/** A query, or what FROM takes, in DuckDB's SQL, with its columns. */
record Relation(String sql, List<Field> fields) {
    /** Returns the columns that {@code *} stands for. */
    List<Field> visible() {
        return fields.stream().filter(field -> !field.qualifiedOnly()).toList();
    }
}
