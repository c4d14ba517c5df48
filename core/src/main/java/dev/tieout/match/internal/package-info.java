/** The pairing engine. Not API: it changes without notice. */
@NullMarked
package dev.tieout.match.internal;

import org.jspecify.annotations.NullMarked;
