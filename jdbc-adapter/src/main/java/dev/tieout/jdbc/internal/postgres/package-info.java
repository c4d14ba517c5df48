/** PostgreSQL's driver. Not part of the API. */
@NullMarked
package dev.tieout.jdbc.internal.postgres;

import org.jspecify.annotations.NullMarked;
