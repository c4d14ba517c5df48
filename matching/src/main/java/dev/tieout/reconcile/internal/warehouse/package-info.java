/** Lets a database settle the exact matches. Not part of the API. */
@NullMarked
package dev.tieout.reconcile.internal.warehouse;

import org.jspecify.annotations.NullMarked;
