/** The parts of a {@link dev.tieout.source.Dialect}, for those who add a database. */
@NullMarked
package dev.tieout.dialect;

import org.jspecify.annotations.NullMarked;
