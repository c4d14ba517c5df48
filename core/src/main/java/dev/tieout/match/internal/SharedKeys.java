package dev.tieout.match.internal;

import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.KeySieve;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.util.BitSet;
import java.util.List;

/** Narrows a pass to the items that matter to a few, so that explaining one row does not group a million. */
final class SharedKeys {
    private final BoundPass pass;
    private final List<Aligned> keys;
    private final Job job;

    SharedKeys(BoundPass pass, Job job) {
        this.pass = pass;
        this.keys = BoundPass.keys(pass.conditions, job);
        this.job = job;
    }

    /** Returns the items of a side that have the key of one of these, and perhaps others. These are all of one side. */
    BitSet itemsLike(int[] items, int side) {
        int ownSide = items[0] < pass.leftCount ? 0 : 1;
        BitSet rows = new KeySieve(keysOf(ownSide), Rows.shifted(items, 0, -pass.start(ownSide)))
                .sift(keysOf(side), pass.count(side), job);
        if (side == 0) {
            return rows;
        }
        BitSet passed = new BitSet();
        pass.addRightRows(rows, passed);
        return passed;
    }

    private List<Column> keysOf(int side) {
        return keys.stream().map(key -> key.side(side)).toList();
    }
}
