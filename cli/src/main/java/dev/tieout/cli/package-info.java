/** The {@code tieout} command. */
@NullMarked
package dev.tieout.cli;

import org.jspecify.annotations.NullMarked;
