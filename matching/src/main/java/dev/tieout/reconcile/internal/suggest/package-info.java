/** The built-in scorer of candidate pairs. Not API: it changes without notice. */
@NullMarked
package dev.tieout.reconcile.internal.suggest;

import org.jspecify.annotations.NullMarked;
