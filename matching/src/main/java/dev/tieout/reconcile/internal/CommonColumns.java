package dev.tieout.reconcile.internal;

import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.text.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The columns that an earlier and a later table of one source both have, made comparable. A column that came or went is
 * left out, and one whose type changed is compared by its values.
 */
final class CommonColumns {
    /** By the later table's name. A retyped column needs two keys: its values, and the texts that are none. */
    private final Map<String, List<Aligned>> keys = new LinkedHashMap<>();

    CommonColumns(ColumnTable earlier, ColumnTable later) {
        for (String name : later.columnNames()) {
            int found = Names.find(earlier.columnNames(), name);
            if (found >= 0
                    && later.columnNames()
                            .get(Math.max(
                                    0,
                                    Names.find(
                                            later.columnNames(),
                                            earlier.columnNames().get(found))))
                            .equals(name)) {
                keys.put(name, Retyping.keys(earlier.column(found), later.column(name)));
            }
        }
    }

    List<Aligned> all() {
        return named(name -> true);
    }

    List<Aligned> named(Predicate<String> wanted) {
        return keys.entrySet().stream()
                .filter(column -> wanted.test(column.getKey()))
                .flatMap(column -> column.getValue().stream())
                .toList();
    }

    static boolean areEqual(List<Aligned> keys, int earlierRow, int laterRow) {
        for (Aligned key : keys) {
            if (key.left().compare(earlierRow, key.right(), laterRow) != 0) {
                return false;
            }
        }
        return true;
    }
}
