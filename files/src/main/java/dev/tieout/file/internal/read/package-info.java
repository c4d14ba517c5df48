/** Opens a file and hands it to its format. Not part of the API. */
@NullMarked
package dev.tieout.file.internal.read;

import org.jspecify.annotations.NullMarked;
