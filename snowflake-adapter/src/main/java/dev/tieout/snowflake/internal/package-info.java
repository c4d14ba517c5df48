/** Snowflake's driver. Not part of the API. */
@NullMarked
package dev.tieout.snowflake.internal;

import org.jspecify.annotations.NullMarked;
