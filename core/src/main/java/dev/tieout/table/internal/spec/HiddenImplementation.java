package dev.tieout.table.internal.spec;

import org.immutables.value.Value;

/** Stands in for the style, whose enum constant would make users' compilers warn that Immutables is missing. */
@Value.Style(visibility = Value.Style.ImplementationVisibility.PACKAGE, jdkOnly = true)
public @interface HiddenImplementation {}
