/** Helpers that the tests of several modules share. */
@NullMarked
package dev.tieout.testing;

import org.jspecify.annotations.NullMarked;
