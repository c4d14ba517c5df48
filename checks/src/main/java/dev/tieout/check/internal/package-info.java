/** What the checks and the publish gate share. Not API. */
@NullMarked
package dev.tieout.check.internal;

import org.jspecify.annotations.NullMarked;
