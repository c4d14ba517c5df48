/** Reads and writes tables as CSV, TSV and XLSX. Start at {@link dev.tieout.file.TableFile}. */
@NullMarked
package dev.tieout.file;

import org.jspecify.annotations.NullMarked;
