/** DuckDB: loading it, sealing it and reading its results. Not part of the public API. */
@NullMarked
package dev.tieout.embedded.internal;

import org.jspecify.annotations.NullMarked;
