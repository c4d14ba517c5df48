/** A reconciliation and the ways to work it down to zero. */
@NullMarked
package dev.tieout.reconcile;

import org.jspecify.annotations.NullMarked;
