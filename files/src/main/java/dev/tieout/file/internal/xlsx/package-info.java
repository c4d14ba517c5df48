/** Reads the cells of workbooks. Not part of the API. */
@NullMarked
package dev.tieout.file.internal.xlsx;

import org.jspecify.annotations.NullMarked;
