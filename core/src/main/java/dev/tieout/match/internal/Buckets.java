package dev.tieout.match.internal;

import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.IntList;
import java.util.Arrays;

/** The groups that have rows on both sides. Group g is items from start(g) to end(g), the left ones before split(g). */
final class Buckets {
    final int[] items;
    private final int[] bounds;

    /** Groups the given items, which ascend, by their leaders. Items below leftCount are left rows. */
    Buckets(int[] leaders, int leftCount, int[] members) {
        int[] groupOfLeader = Heap.ints(leftCount);
        int groups = 0;
        for (int item : members) {
            int leader = leaders[item];
            if (item >= leftCount && leader < leftCount && groupOfLeader[leader] == 0) {
                groupOfLeader[leader] = ++groups;
            }
        }
        // Half 0 and 1 collect the items of no group, and are dropped. Group g's halves are 2g + 2 and 2g + 3.
        int[] halves = Heap.ints(members.length);
        int[] cursors = Heap.ints(2 * groups + 3);
        for (int i = 0; i < members.length; i++) {
            int leader = leaders[members[i]];
            halves[i] = 2 * (leader < leftCount ? groupOfLeader[leader] : 0) + (members[i] < leftCount ? 0 : 1);
            cursors[halves[i] + 1]++;
        }
        cursors[1] = 0;
        cursors[2] = 0;
        for (int half = 3; half < cursors.length; half++) {
            cursors[half] += cursors[half - 1];
        }
        bounds = Arrays.copyOfRange(cursors, 2, cursors.length);
        items = Heap.ints(bounds[2 * groups]);
        for (int i = 0; i < members.length; i++) {
            if (halves[i] >= 2) {
                items[cursors[halves[i]]++] = members[i];
            }
        }
    }

    int count() {
        return bounds.length / 2;
    }

    int start(int group) {
        return bounds[2 * group];
    }

    int split(int group) {
        return bounds[2 * group + 1];
    }

    int end(int group) {
        return bounds[2 * group + 2];
    }

    /** Covers the groups in parallel, in runs of about equal work. */
    void inParallel(Job job, Job.RangeTask groups) {
        IntList cuts = new IntList();
        cuts.add(0);
        int count = count();
        for (int group = 0; group < count; group++) {
            if (group == count - 1 || end(group) - start(cuts.get(cuts.size() - 1)) >= Job.BLOCK / 16) {
                cuts.add(group + 1);
            }
        }
        job.parallel(cuts.size() - 1, items.length, run -> groups.run(cuts.get(run), cuts.get(run + 1)));
    }
}
