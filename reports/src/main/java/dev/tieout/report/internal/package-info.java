/** What reports are made of, and their writers. Not part of the API. */
@NullMarked
package dev.tieout.report.internal;

import org.jspecify.annotations.NullMarked;
