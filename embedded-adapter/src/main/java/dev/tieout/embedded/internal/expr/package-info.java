/** Typed DuckDB expressions that follow Snowflake's rules for conversion and arithmetic. */
@NullMarked
package dev.tieout.embedded.internal.expr;

import org.jspecify.annotations.NullMarked;
