package dev.tieout.table.internal.column;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Lists;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GroupingTest {
    /** The second column undoes what the first adds to the hash, so that all keys of one parity collide. */
    @Property(tries = 100, seed = "25")
    void collidingHashesNeverJoinOrSplitGroups(@ForAll long seed) {
        Random random = new Random(seed);
        List<Long> left = random.longs(random.nextInt(8), 0, 8).boxed().toList();
        List<Long> right = random.longs(random.nextInt(12), 0, 8).boxed().toList();
        List<Long> all = Lists.plus(left, right);

        assertThat(Grouping.leaders(colliding(left), left.size(), colliding(right), right.size(), Job.start()))
                .isEqualTo(all.stream().mapToInt(all::indexOf).toArray());
    }

    /** Among millions of keys some hashes collide, in the bits that the grouping keeps. */
    @Test
    void collidingHashesNeverJoinGroupsInAnyPartition() {
        int rows = 3_000_000;
        long[] keys = new Random(1).longs(rows).toArray();
        Column column = new WordColumn(ColumnType.NUMBER, 0, keys, rows, new BitSet());
        int[] leaders = Grouping.leaders(List.of(column), rows, List.of(column), rows, Job.start());
        assertThat(IntStream.range(0, 2 * rows)
                        .filter(row -> leaders[row] != row % rows)
                        .count())
                .isZero();
    }

    private static List<Column> colliding(List<Long> keys) {
        return List.of(
                Column.of(ColumnType.NUMBER, keys),
                Column.of(
                        ColumnType.NUMBER,
                        keys.stream().map(key -> Column.mix(0, key) ^ (key % 2)).toList()));
    }

    @Test
    void aTableThatGetsMoreHashesThanExpectedGrowsAndKeepsThem() {
        int distinct = 500;
        long[] entries = LongStream.range(0, 2L * distinct)
                .map(row -> Column.mix(1, row % distinct) << 32 | row)
                .toArray();
        int[] leaders = Rows.upTo(entries.length);
        HashSlots slots = new HashSlots(0);
        slots.clear();

        for (int from = 0; from < entries.length; from += 10) {
            slots.assignLeaders(entries, from, from + 10, leaders);
        }

        assertThat(leaders)
                .isEqualTo(IntStream.range(0, entries.length)
                        .map(row -> row % distinct)
                        .toArray());
    }
}
