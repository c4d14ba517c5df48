/** Finds the header, the rows, the totals and the types in a grid of cells. Not part of the API. */
@NullMarked
package dev.tieout.file.internal.layout;

import org.jspecify.annotations.NullMarked;
