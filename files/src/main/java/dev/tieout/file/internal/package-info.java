/** File plumbing that Tieout's modules share. Not API. */
@NullMarked
package dev.tieout.file.internal;

import org.jspecify.annotations.NullMarked;
