package dev.tieout.table.internal.rows;

import java.util.AbstractList;
import java.util.RandomAccess;

/** Whole numbers as an unmodifiable list, with no object for each. */
final class IdList extends AbstractList<Long> implements RandomAccess {
    final int[] ids;

    IdList(int[] ids) {
        this.ids = ids;
    }

    @Override
    public Long get(int index) {
        return (long) ids[index];
    }

    @Override
    public int size() {
        return ids.length;
    }
}
