/** What immutable specs share. Not part of the API. */
@NullMarked
package dev.tieout.table.internal.spec;

import org.jspecify.annotations.NullMarked;
