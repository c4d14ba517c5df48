/** What must outlive a process: the store, and the JSON form of specs, rules and checks. */
@NullMarked
package dev.tieout.store;

import org.jspecify.annotations.NullMarked;
