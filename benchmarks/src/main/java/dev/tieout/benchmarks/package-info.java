/** Times Tieout beside its peers, in one run, and checks that their answers agree. */
@NullMarked
package dev.tieout.benchmarks;

import org.jspecify.annotations.NullMarked;
