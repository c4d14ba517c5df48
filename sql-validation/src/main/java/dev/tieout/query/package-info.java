/** Queries as users write them: layouts, parameters and diagnostics. */
@NullMarked
package dev.tieout.query;

import org.jspecify.annotations.NullMarked;
