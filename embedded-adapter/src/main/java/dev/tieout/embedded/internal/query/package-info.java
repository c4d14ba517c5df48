/** Translates a parsed Snowflake query into DuckDB's SQL, resolving every name. */
@NullMarked
package dev.tieout.embedded.internal.query;

import org.jspecify.annotations.NullMarked;
