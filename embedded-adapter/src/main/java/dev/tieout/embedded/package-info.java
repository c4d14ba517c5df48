/** A source that runs Snowflake SQL in this process, over files and tables. */
@NullMarked
package dev.tieout.embedded;

import org.jspecify.annotations.NullMarked;
