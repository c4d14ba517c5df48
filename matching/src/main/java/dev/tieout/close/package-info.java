/** Closes an account period after period, with a proof, a statement and a sign-off. */
@NullMarked
package dev.tieout.close;

import org.jspecify.annotations.NullMarked;
