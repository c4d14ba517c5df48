/** PostgreSQL's dialect. Not part of the API. */
@NullMarked
package dev.tieout.dialect.internal.postgres;

import org.jspecify.annotations.NullMarked;
