/** Arrays of row numbers. Not part of the API. */
@NullMarked
package dev.tieout.table.internal.rows;

import org.jspecify.annotations.NullMarked;
