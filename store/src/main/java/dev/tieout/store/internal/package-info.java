/** The store's tables and formats. Not API: it changes without notice. */
@NullMarked
package dev.tieout.store.internal;

import org.jspecify.annotations.NullMarked;
