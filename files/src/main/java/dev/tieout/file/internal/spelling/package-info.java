/** Reads numbers and dates as people write them. Not part of the API. */
@NullMarked
package dev.tieout.file.internal.spelling;

import org.jspecify.annotations.NullMarked;
