/** Filters, sorts, groups and pivots results, and writes them out. Start at {@link dev.tieout.report.Report}. */
@NullMarked
package dev.tieout.report;

import org.jspecify.annotations.NullMarked;
