package dev.tieout.file;

import dev.tieout.table.Balances;
import dev.tieout.table.Table;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * What a {@link TableFormat} found in a file. Tieout adds the file's name, notices and SHA-256.
 *
 * @param table the rows
 * @param lines for each row, counted from 0, the line on which it starts, counted from 1
 * @param balances one for each statement in the file, or none
 */
public record FileContent(Table table, IntUnaryOperator lines, List<Balances> balances) {}
