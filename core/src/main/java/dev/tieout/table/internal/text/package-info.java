/** Names, wording and patterns. Not part of the API. */
@NullMarked
package dev.tieout.table.internal.text;

import org.jspecify.annotations.NullMarked;
