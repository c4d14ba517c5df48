package dev.tieout.embedded.internal.query;

import dev.tieout.embedded.internal.expr.Expr;
import dev.tieout.table.internal.column.Column;

/**
 * Where in the Java heap a column's cells are. One that a query only passes on is taken from there, by row number, and
 * never travels through DuckDB.
 *
 * @param rowNumber counts from 0, and is NULL where an outer join found no row
 */
public record Origin(Column column, Expr rowNumber) {}
