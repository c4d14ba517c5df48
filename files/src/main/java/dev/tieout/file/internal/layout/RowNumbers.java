package dev.tieout.file.internal.layout;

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

    /** Adds the rows of a piece, which follow so many rows of the table and of the file. */
    void addAll(RowNumbers piece, int indexes, int rows) {
        for (int jump = 0; jump < piece.jumpsAt.size(); jump++) {
            int index = piece.jumpsAt.get(jump);
            add(indexes + index, rows + index + piece.distances.get(jump));
        }
    }

    int of(int index) {
        int jump = 0;
        for (int end = jumpsAt.size(); end - jump > 1; ) {
            int middle = (jump + end) >>> 1;
            if (jumpsAt.get(middle) > index) {
                end = middle;
            } else {
                jump = middle;
            }
        }
        return index + distances.get(jump);
    }
}
