package dev.tieout.file;

import dev.tieout.table.internal.rows.IntList;

/** Where in the file each of a table's rows stood. Only the jumps are kept. */
final class RowNumbers {
    private final IntList jumpsAt = new IntList();
    private final IntList distances = new IntList();
    private int distance = -1;

    void add(int index, int row) {
        if (row - index != distance) {
            distance = row - index;
            jumpsAt.add(index);
            distances.add(distance);
        }
    }

    int of(int index) {
        int jump = jumpsAt.size() - 1;
        while (jumpsAt.get(jump) > index) {
            jump--;
        }
        return index + distances.get(jump);
    }
}
