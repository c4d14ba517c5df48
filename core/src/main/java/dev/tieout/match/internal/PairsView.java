package dev.tieout.match.internal;

/**
 * A pass recast as one of plain pairs, so that the same search and the same reasons serve it.
 *
 * @param items for each item of the pairs, the item of the original pass that it stands for
 */
record PairsView(BoundPass pairs, int[] items) {}
