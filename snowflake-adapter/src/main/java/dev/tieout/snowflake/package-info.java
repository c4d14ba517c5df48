/** Snowflake as a source, through the host's own connections. */
@NullMarked
package dev.tieout.snowflake;

import org.jspecify.annotations.NullMarked;
