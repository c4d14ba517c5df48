/** The lexer, the guard and safe composition of statements. Not part of the public API. */
@NullMarked
package dev.tieout.source.internal;

import org.jspecify.annotations.NullMarked;
