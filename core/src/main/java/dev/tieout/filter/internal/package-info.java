/** Evaluates criteria on columns. Not API: it changes without notice. */
@NullMarked
package dev.tieout.filter.internal;

import org.jspecify.annotations.NullMarked;
