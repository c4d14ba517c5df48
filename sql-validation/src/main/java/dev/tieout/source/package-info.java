/** Where SQL runs, and the guarded form in which alone it gets there. */
@NullMarked
package dev.tieout.source;

import org.jspecify.annotations.NullMarked;
