package dev.tieout.match.internal;

import static dev.tieout.table.Samples.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.match.Tolerance;
import dev.tieout.table.RunOptions;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Keys that are large enough to be cut into slabs pair as if they were whole. */
class SlabTest {
    private static final int ROWS = 5000;

    @Property(tries = 12, seed = "1")
    void pairsOfALargeKeyAreThoseOfBruteForce(@ForAll long seed) {
        Random random = new Random(seed);
        // From many ties to hardly any, and from gaps within a slab to gaps across several.
        int spread = new int[] {6, 300, 1_000_000}[random.nextInt(3)];
        int limit = 1 + spread / new int[] {2, 20, 500}[random.nextInt(3)];
        int[] amounts = random.ints(2 * ROWS, 0, spread).toArray();
        int[] days = random.ints(2 * ROWS, 0, 100 + random.nextInt(2000)).toArray();
        List<Dimension> dimensions = List.of(dimension(amounts, limit), dimension(days, 1));
        Job job = Job.start(RunOptions.defaults().withThreads(1 + random.nextInt(3)));
        SearchSpace space = new Candidates(List.of(), dimensions, true, ROWS, ROWS).index(Integer::compare, job);

        assertThat(Slab.ofLargeKeys(space)).hasSizeGreaterThan(1);
        assertThat(ClosestPairs.partners(space)).isEqualTo(closestFirst(amounts, limit, days));
    }

    private static Dimension dimension(int[] values, int limit) {
        Column left = column(Arrays.stream(values, 0, ROWS).boxed().toArray());
        Column right = column(Arrays.stream(values, ROWS, 2 * ROWS).boxed().toArray());
        return new Dimension(
                Aligned.sameType(left, right),
                Window.of(Tolerance.amount(limit), (WordColumn) left, ZoneOffset.UTC),
                false);
    }

    private static int[] closestFirst(int[] amounts, int limit, int[] days) {
        List<int[]> pairs = new ArrayList<>();
        for (int a = 0; a < ROWS; a++) {
            for (int b = ROWS; b < 2 * ROWS; b++) {
                if (Math.abs(days[a] - days[b]) <= 1 && Math.abs(amounts[a] - amounts[b]) <= limit) {
                    pairs.add(new int[] {Math.abs(amounts[a] - amounts[b]), Math.abs(days[a] - days[b]), a, b});
                }
            }
        }
        pairs.sort(Arrays::compare);
        int[] partners = Rows.filled(2 * ROWS, -1);
        for (int[] pair : pairs) {
            if (partners[pair[2]] < 0 && partners[pair[3]] < 0) {
                partners[pair[2]] = pair[3];
                partners[pair[3]] = pair[2];
            }
        }
        return partners;
    }
}
