/** Checks of aggregates, row counts and whole tables. Start at {@link dev.tieout.check.Check}. */
@NullMarked
package dev.tieout.check;

import org.jspecify.annotations.NullMarked;
