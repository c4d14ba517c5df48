package dev.tieout.table.internal.column;

import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.rows.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Finds the rows with equal keys, in one table or across two. NULL equals NULL here.
 *
 * <p>Rows are numbered through: the left side's first, then the right side's. Keys are hashed column by column, the
 * hashes are split into partitions whose tables fit the cache, and then real keys are compared in batches. So a hash
 * collision costs time and never joins two groups.
 */
public final class Grouping {
    private static final int ROWS_PER_PARTITION = 1 << 13;
    private static final int MOST_PARTITION_BITS = 11;

    private final List<Column> left;
    private final List<Column> right;
    private final int leftRows;
    private final int[] leaders;
    private final int leftBlocks;
    private final int partitionBits;
    private final long[][] entries;
    private final int[][] partitionStarts;
    private final BitSet collisions = new BitSet(0);

    private Grouping(List<Column> left, int leftRows, List<Column> right, int rightRows) {
        this.left = left;
        this.right = right;
        this.leftRows = leftRows;
        int rows = Heap.arrayLength((long) leftRows + rightRows);
        this.leaders = Heap.allocate(4L * rows, () -> new int[rows]);
        Heap.reserve(8L * rows);
        this.leftBlocks = Job.blockCount(leftRows);
        this.partitionBits = Math.min(
                MOST_PARTITION_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(rows / ROWS_PER_PARTITION / 2));
        this.entries = new long[leftBlocks + Job.blockCount(rightRows)][];
        this.partitionStarts = new int[entries.length][];
    }

    /** Returns, for each row, its leader: the first row with the same key. The sides' columns are aligned. */
    public static int[] leaders(List<Column> left, int leftRows, List<Column> right, int rightRows, Job job) {
        Grouping grouping = new Grouping(left, leftRows, right, rightRows);
        int rows = grouping.leaders.length;
        if (!left.isEmpty()) {
            job.runs(grouping.entries.length, rows, grouping::partition);
            job.runs(1 << grouping.partitionBits, rows, grouping::groupByHash);
            job.runs(grouping.entries.length, rows, grouping::listFollowers);
            // One column at a time, so that the cells which are fetched at random may still fit the cache.
            for (int key = 0; key < left.size(); key++) {
                int column = key;
                job.runs(grouping.entries.length, rows, (from, to) -> grouping.verify(column, from, to));
            }
            grouping.regroupCollisions();
        }
        // The entries are done with, and the leaders stay.
        Heap.release(8L * rows);
        return grouping.leaders;
    }

    public static int[] leaders(List<Column> keys, int rows, Job job) {
        return leaders(keys, rows, List.of(), 0, job);
    }

    /** Replaces each leader by a group number, counted from 0 in order of first rows, and returns those first rows. */
    public static int[] number(int[] leaders) {
        IntList firstRows = new IntList();
        for (int row = 0; row < leaders.length; row++) {
            if (leaders[row] == row) {
                leaders[row] = firstRows.size();
                firstRows.add(row);
            } else {
                leaders[row] = leaders[leaders[row]];
            }
        }
        return firstRows.toArray();
    }

    private int start(int block) {
        return block < leftBlocks ? block * Job.BLOCK : leftRows + (block - leftBlocks) * Job.BLOCK;
    }

    private int length(int block) {
        return Math.min(Job.BLOCK, (block < leftBlocks ? leftRows : leaders.length) - start(block));
    }

    private int longestBlock() {
        return Math.min(Job.BLOCK, Math.max(leftRows, leaders.length - leftRows));
    }

    private void partition(int fromBlock, int toBlock) {
        long[] hashes = new long[longestBlock()];
        for (int block = fromBlock; block < toBlock; block++) {
            partition(block, hashes);
        }
    }

    /** Hashes a block and sorts it by partition. An entry is 32 bits of hash above the row number, and one is spare. */
    private void partition(int block, long[] hashes) {
        int start = start(block);
        int length = length(block);
        int from = block < leftBlocks ? start : start - leftRows;
        Arrays.fill(hashes, 0, length, 0);
        for (Column column : block < leftBlocks ? left : right) {
            column.hash(from, from + length, hashes);
        }
        if (partitionBits == 0) {
            long[] all = new long[length + 1];
            for (int i = 0; i < length; i++) {
                all[i] = entry(Column.mix(hashes[i], 0), start + i);
                leaders[start + i] = start + i;
            }
            entries[block] = all;
            partitionStarts[block] = new int[] {0, length};
            return;
        }
        int mask = (1 << partitionBits) - 1;
        int[] starts = new int[mask + 3];
        for (int i = 0; i < length; i++) {
            long hash = Column.mix(hashes[i], 0);
            hashes[i] = hash;
            starts[((int) hash & mask) + 2]++;
            leaders[start + i] = start + i;
        }
        for (int i = 2; i < starts.length; i++) {
            starts[i] += starts[i - 1];
        }
        long[] sorted = new long[length + 1];
        for (int i = 0; i < length; i++) {
            sorted[starts[((int) hashes[i] & mask) + 1]++] = entry(hashes[i], start + i);
        }
        entries[block] = sorted;
        partitionStarts[block] = starts;
    }

    private static long entry(long hash, int row) {
        return (hash & 0xFFFFFFFF00000000L) | row;
    }

    private void groupByHash(int fromPartition, int toPartition) {
        HashSlots slots = new HashSlots(Math.min(leaders.length >> partitionBits, 2 * ROWS_PER_PARTITION));
        for (int partition = fromPartition; partition < toPartition; partition++) {
            slots.clear();
            for (int block = 0; block < entries.length; block++) {
                slots.assignLeaders(
                        entries[block],
                        partitionStarts[block][partition],
                        partitionStarts[block][partition + 1],
                        leaders);
            }
        }
    }

    /** Reuses a block's entries for its rows that follow a leader, each above that leader: first those with a left one. */
    private void listFollowers(int fromBlock, int toBlock) {
        for (int block = fromBlock; block < toBlock; block++) {
            int ofLeft = listFollowers(block, 0, leftRows, 0);
            int all = block < leftBlocks || ofLeft == length(block)
                    ? ofLeft
                    : listFollowers(block, leftRows, leaders.length, ofLeft);
            partitionStarts[block] = new int[] {0, ofLeft, all};
        }
    }

    private int listFollowers(int block, int firstLeader, int leaderEnd, int listed) {
        long[] pairs = entries[block];
        int rowBase = block < leftBlocks ? 0 : leftRows;
        int count = listed;
        for (int row = start(block), end = row + length(block); row < end; row++) {
            int leader = leaders[row];
            pairs[count] = RowPairs.pair(row - rowBase, leader - firstLeader);
            // Without a branch: counts the row if it has a leader other than itself, and on the wanted side.
            count += ((leader - Math.min(row, leaderEnd)) & (firstLeader - 1 - leader)) >>> 31;
        }
        return count;
    }

    private void verify(int key, int fromBlock, int toBlock) {
        RowPairs pairs = new RowPairs(longestBlock());
        for (int block = fromBlock; block < toBlock; block++) {
            Column column = (block < leftBlocks ? left : right).get(key);
            int rowBase = block < leftBlocks ? 0 : leftRows;
            int[] starts = partitionStarts[block];
            IntConsumer collides = row -> addCollision(rowBase + row);
            pairs.findDifferent(column, left.get(key), entries[block], starts[0], starts[1], collides);
            if (starts[1] < starts[2]) {
                pairs.findDifferent(column, right.get(key), entries[block], starts[1], starts[2], collides);
            }
        }
    }

    private synchronized void addCollision(int row) {
        collisions.set(row);
    }

    /** A row that differs from its leader can only equal other such rows, so those are grouped again, by sorting. */
    private void regroupCollisions() {
        int[] rows = Rows.of(collisions);
        Rows.sort(rows, 0, rows.length, this::compareKeys);
        for (int i = 0; i < rows.length; i++) {
            leaders[rows[i]] = i > 0 && compareKeys(rows[i - 1], rows[i]) == 0 ? leaders[rows[i - 1]] : rows[i];
        }
    }

    private int compareKeys(int a, int b) {
        int order = 0;
        for (int key = 0; key < left.size() && order == 0; key++) {
            order = (a < leftRows ? left : right)
                    .get(key)
                    .compare(
                            a < leftRows ? a : a - leftRows,
                            (b < leftRows ? left : right).get(key),
                            b < leftRows ? b : b - leftRows);
        }
        return order;
    }

    /** Groups two sides by aligned keys. A NaN or an infinity never shares a group with a number. */
    public static int[] leaders(List<Aligned> keys, int leftCount, int rightCount, Job job) {
        List<Column> left = new ArrayList<>();
        List<Column> right = new ArrayList<>();
        for (Aligned key : keys) {
            left.add(key.left());
            right.add(key.right());
            if (!key.leftInvalid().isEmpty() || !key.rightInvalid().isEmpty()) {
                left.add(Column.ofFlags(key.leftInvalid(), leftCount));
                right.add(Column.ofFlags(key.rightInvalid(), rightCount));
            }
        }
        return leaders(left, leftCount, right, rightCount, job);
    }
}
