/** Splits and writes CSV. Not part of the API. */
@NullMarked
package dev.tieout.file.internal.csv;

import org.jspecify.annotations.NullMarked;
