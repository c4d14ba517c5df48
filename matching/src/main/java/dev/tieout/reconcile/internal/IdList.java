package dev.tieout.reconcile.internal;

import dev.tieout.table.internal.text.Wording;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import java.util.StringJoiner;

/** IDs as an unmodifiable list, with no object for each. */
public final class IdList extends AbstractList<Long> implements RandomAccess {
    private static final int SHOWN = 10;

    private static final IdList EMPTY = new IdList(new int[0]);

    private final int[] ids;

    /** Adopts the array. */
    public IdList(int[] ids) {
        this.ids = ids;
    }

    public static IdList copyOf(List<Long> ids) {
        return ids instanceof IdList list
                ? list
                : ids.isEmpty()
                        ? EMPTY
                        : new IdList(ids.stream().mapToInt(Math::toIntExact).toArray());
    }

    /** Writes "row 7" or "rows 7, 9 and 3 more". */
    public static String describe(String noun, List<Long> ids) {
        return noun + (ids.size() == 1 ? " " : "s ") + first(ids);
    }

    /** Writes the first few items, and how many more there are. */
    public static String first(List<?> items) {
        return first(items, SHOWN);
    }

    public static String first(List<?> items, int most) {
        StringJoiner text = new StringJoiner(", ");
        for (int i = 0; i < Math.min(most, items.size()); i++) {
            text.add(items.get(i).toString());
        }
        return text + (items.size() > most ? " and " + Wording.count(items.size() - most) + " more" : "");
    }

    public int[] ints() {
        return ids;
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
