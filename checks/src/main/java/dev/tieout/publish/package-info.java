/** Withholds answers that do not agree with a declared measure. Start at {@link dev.tieout.publish.PublishGate}. */
@NullMarked
package dev.tieout.publish;

import org.jspecify.annotations.NullMarked;
