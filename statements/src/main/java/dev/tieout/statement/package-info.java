/** Reads bank statements. Start at {@link dev.tieout.statement.StatementFile}. */
@NullMarked
package dev.tieout.statement;

import org.jspecify.annotations.NullMarked;
