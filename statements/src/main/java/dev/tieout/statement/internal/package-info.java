/** A reader for each statement format, and the rows that they all fill. Not part of the API. */
@NullMarked
package dev.tieout.statement.internal;

import org.jspecify.annotations.NullMarked;
