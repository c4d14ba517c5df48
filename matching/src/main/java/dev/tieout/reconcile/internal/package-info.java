/** The state of a reconciliation and its changes. Not API: it changes without notice. */
@NullMarked
package dev.tieout.reconcile.internal;

import org.jspecify.annotations.NullMarked;
