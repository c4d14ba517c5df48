/** Columns of primitives and the machinery around them. Not API: it changes without notice. */
@NullMarked
package dev.tieout.table.internal;

import org.jspecify.annotations.NullMarked;
