/** Immutable columnar tables with exact values, and what every operation shares: options and errors. */
@NullMarked
package dev.tieout.table;

import org.jspecify.annotations.NullMarked;
