/** Snowflake's format models for numbers, dates and timestamps. */
@NullMarked
package dev.tieout.embedded.internal.format;

import org.jspecify.annotations.NullMarked;
