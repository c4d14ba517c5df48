/** What makes two rows a match: conditions, tolerances and passes. */
@NullMarked
package dev.tieout.match;

import org.jspecify.annotations.NullMarked;
