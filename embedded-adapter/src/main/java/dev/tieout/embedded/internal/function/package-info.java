/** The functions that the embedded engine knows, one family to a file. */
@NullMarked
package dev.tieout.embedded.internal.function;

import org.jspecify.annotations.NullMarked;
