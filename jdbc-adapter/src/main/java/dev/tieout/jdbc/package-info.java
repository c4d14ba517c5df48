/** PostgreSQL as a source, through the host's own connections. */
@NullMarked
package dev.tieout.jdbc;

import org.jspecify.annotations.NullMarked;
