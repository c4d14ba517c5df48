package dev.tieout.match.internal;

import java.util.List;

/**
 * What a spec matched. Rows are numbered through: source1's from 0, then source2's.
 *
 * @param matchOfRow each row's match, counted from 1 in the order of passes and then of source1's rows; 0 if it has none
 * @param lastMatchOfPass for each pass, the number of matches made up to its end
 * @param exhaustedKeys the keys where a subset search ran out of steps
 */
public record Matches(int[] matchOfRow, int[] lastMatchOfPass, List<String> exhaustedKeys) {}
