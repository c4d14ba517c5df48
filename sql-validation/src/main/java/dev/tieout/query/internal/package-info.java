/** What other modules need from the query language. Not part of the public API. */
@NullMarked
package dev.tieout.query.internal;

import org.jspecify.annotations.NullMarked;
