package dev.tieout.file;

import org.immutables.value.Value;

/** Stands in for the style, whose enum constant would make users' compilers warn that Immutables is missing. */
@Value.Style(visibility = Value.Style.ImplementationVisibility.PACKAGE, jdkOnly = true)
@interface HiddenImplementation {}
