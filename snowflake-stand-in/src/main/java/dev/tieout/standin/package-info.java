/** Enough of Snowflake's protocol for its JDBC driver, for tests. */
@NullMarked
package dev.tieout.standin;

import org.jspecify.annotations.NullMarked;
