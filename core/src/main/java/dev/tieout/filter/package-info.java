/** Conditions on rows, which rules and reports share. */
@NullMarked
package dev.tieout.filter;

import org.jspecify.annotations.NullMarked;
