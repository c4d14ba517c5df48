/** Snowflake's dialect. Not part of the API. */
@NullMarked
package dev.tieout.dialect.internal.snowflake;

import org.jspecify.annotations.NullMarked;
