/** Databases as sources, through the host's own JDBC connections. */
@NullMarked
package dev.tieout.jdbc;

import org.jspecify.annotations.NullMarked;
