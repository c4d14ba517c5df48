package dev.tieout.reconcile.internal.suggest;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.table.internal.column.Grouping;
import dev.tieout.table.internal.column.TextBuilder;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.rows.Rows;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Picks the few pairs that are worth scoring. Rows that share a clue form a block, and within a block each row meets its
 * nearest rows of the other source by amount and then date. So the pairs grow with the rows, not with their square.
 */
final class Neighbours {
    private static final int EACH_WAY = 3;

    /** A pair is gathered, sorted and copied. */
    private static final long BYTES_PER_PAIR = 32;

    private Neighbours() {}

    /** Returns each pair once, as the left item above the right one, in ascending order. */
    static long[] of(List<Profile> profiles, int leftCount, Job job) {
        int[] order = Rows.upTo(profiles.size());
        Comparator<Profile> nearness = Comparator.comparing((Profile profile) -> profile.amount() == null
                        ? BigDecimal.ZERO
                        : profile.amount().abs())
                .thenComparing(profile -> requireNonNullElse(profile.date(), LocalDate.MIN));
        Rows.sort(order, 0, order.length, (a, b) -> nearness.compare(profiles.get(a), profiles.get(b)));
        TextBuilder clues = new TextBuilder(8 * order.length);
        IntList owners = new IntList();
        for (int item : order) {
            for (String clue : clues(profiles.get(item))) {
                clues.addString(clue);
                owners.add(item);
            }
        }
        int[] blocks = Grouping.leaders(List.of(clues.build()), owners.size(), job);
        int blockCount = Grouping.number(blocks).length;
        LongStream.Builder pairs = LongStream.builder();
        for (boolean upward : new boolean[] {true, false}) {
            // For each block and side, the items met most recently on the way.
            int[] recent = Rows.filled(2 * EACH_WAY * blockCount, -1);
            for (int step = 0; step < blocks.length; step++) {
                int entry = upward ? step : blocks.length - 1 - step;
                int item = owners.get(entry);
                int side = item < leftCount ? 0 : 1;
                int others = (2 * blocks[entry] + 1 - side) * EACH_WAY;
                for (int at = others; at < others + EACH_WAY && recent[at] >= 0; at++) {
                    Heap.reserve(BYTES_PER_PAIR);
                    pairs.add((long) Math.min(item, recent[at]) << 32 | Math.max(item, recent[at]));
                }
                int own = (2 * blocks[entry] + side) * EACH_WAY;
                System.arraycopy(recent, own, recent, own + 1, EACH_WAY - 1);
                recent[own] = item;
            }
            job.checkpoint();
        }
        long[] sorted = pairs.build().sorted().toArray();
        return IntStream.range(0, sorted.length)
                .filter(i -> i == 0 || sorted[i] != sorted[i - 1])
                .mapToLong(i -> sorted[i])
                .toArray();
    }

    private static Set<String> clues(Profile profile) {
        Set<String> clues = new HashSet<>(Set.of(""));
        for (String reference : profile.references()) {
            clues.add("=" + reference);
            clues.add("~" + sorted(reference));
        }
        // The start of a word survives the cuts that banks make in names.
        profile.words().forEach(word -> clues.add(word.substring(0, Math.min(word.length(), 6))));
        String digits = profile.digits();
        if (digits != null) {
            clues.add("$" + sorted(digits));
        }
        return clues;
    }

    /** Swapping two characters leaves this unchanged. */
    private static String sorted(String text) {
        char[] chars = text.toCharArray();
        Arrays.sort(chars);
        return new String(chars);
    }
}
