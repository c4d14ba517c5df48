/** Columns, and what hashes, sorts and adds them up. Not part of the API. */
@NullMarked
package dev.tieout.table.internal.column;

import org.jspecify.annotations.NullMarked;
