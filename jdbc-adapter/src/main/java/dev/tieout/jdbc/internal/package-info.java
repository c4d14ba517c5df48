/** Runs a query through JDBC. Not part of the API. */
@NullMarked
package dev.tieout.jdbc.internal;

import org.jspecify.annotations.NullMarked;
