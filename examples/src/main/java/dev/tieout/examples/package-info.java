/** Runnable examples. Each reads its files from examples/data, so run it from the root of the checkout. */
@NullMarked
package dev.tieout.examples;

import org.jspecify.annotations.NullMarked;
