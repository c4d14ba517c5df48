/** A running job: its deadline, threads and memory. Not part of the API. */
@NullMarked
package dev.tieout.table.internal.job;

import org.jspecify.annotations.NullMarked;
