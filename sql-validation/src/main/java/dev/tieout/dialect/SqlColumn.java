package dev.tieout.dialect;

import dev.tieout.table.ColumnType;

/**
 * A column in a statement that Tieout writes.
 *
 * @param sql how the statement names it
 * @param type the type that fetching it gives
 * @param scale a NUMBER's declared decimals; a database may give more
 */
public record SqlColumn(SqlPart sql, ColumnType type, int scale) {}
