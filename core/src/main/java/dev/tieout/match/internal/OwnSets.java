package dev.tieout.match.internal;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;

/**
 * The sets that fit one row. It prefers the only one, or else the one that is nearest and also holds the rows of all the
 * others, since a tolerance lets a set do without a small invoice.
 */
final class OwnSets {
    private final Map<Integer, Integer> setsOfItem = new HashMap<>();
    private int[] nearest = {};
    private BigDecimal gap = BigDecimal.ZERO;
    private boolean isTied;
    private int count;

    void add(int[] set, BigDecimal gapOfSet) {
        int order = count++ == 0 ? -1 : gapOfSet.compareTo(gap);
        if (order <= 0) {
            isTied = order == 0;
            nearest = set.clone();
            gap = gapOfSet;
        }
        for (int item : set) {
            setsOfItem.merge(item, 1, Integer::sum);
        }
    }

    /** Returns the preferred set, which is empty if there is none. */
    int[] preferred() {
        return isTied || setsOfItem.size() > nearest.length ? new int[0] : nearest;
    }

    BigDecimal gap() {
        return gap;
    }

    /** Tells whether no other row's claim touches the row or its sets, given the number of claims on every item. */
    boolean isUncontested(int target, int[] claims) {
        return claims[target] == count
                && setsOfItem.entrySet().stream().allMatch(item -> claims[item.getKey()] == item.getValue());
    }
}
