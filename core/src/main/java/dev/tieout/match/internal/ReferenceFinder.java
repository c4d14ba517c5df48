package dev.tieout.match.internal;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.match.Tolerance;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.Grouping;
import dev.tieout.table.internal.column.TextBuilder;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.spec.Lists;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds known references in texts, as whole words. Runs of words that may be references are collected, and then grouped with
 * the references at once: looking each up in a map would miss the cache.
 */
final class ReferenceFinder {
    /** Of the runs that are no reference, about one in this many passes the filter. */
    private static final int FILTER_BITS_PER_REFERENCE = 16;

    /** For each row of the references, the first row with the same one, or -1 if it has none. */
    final int[] leaders;
    /** The leaders of the references in each text, each once, in the order that they stand there. */
    private final IntList named = new IntList();

    /** Where each text's part of {@link #named} starts. */
    private final int[] starts;

    private final @Nullable TextNormalizer normalizer;
    private final Job job;
    /** The joints of the references that have any. By leader, they become those that every spelling has. */
    private final Map<Integer, BitSet> allowedJoints = new HashMap<>();

    private final BitSet firstCharacters = new BitSet();
    private final BitSet filter = new BitSet();
    private final int filterMask;
    private int longest;

    /** The runs of some texts, each with its text's row, and the joints of those that have any. */
    private record Runs(Column normalized, int[] rows, Map<Integer, BitSet> joints) {}

    ReferenceFinder(Column references, Column texts, Tolerance tolerance, Job job) {
        this.normalizer =
                tolerance instanceof Tolerance.Ignoring ignoring ? new TextNormalizer(ignoring.ignored()) : null;
        this.job = job;
        int count = references.size();
        filterMask =
                (int) Math.min(Integer.MAX_VALUE, 2 * Long.highestOneBit((count + 1L) * FILTER_BITS_PER_REFERENCE) - 1);
        Heap.reserve(filterMask / Byte.SIZE + 4L * texts.size());
        List<Column> keys = inBlocks(count, (from, to) -> keys(references, from, to));
        List<Runs> blocks = inBlocks(texts.size(), (from, to) -> runs(texts, from, to));
        Column all = Column.concat(
                Lists.plus(keys, blocks.stream().map(Runs::normalized).toList()));
        int[] firstEqual = Grouping.leaders(List.of(all), all.size(), job);
        leaders = Arrays.copyOf(firstEqual, count);
        all.nulls().stream().forEach(row -> leaders[row] = -1);
        for (int row = 0; row < count && !allowedJoints.isEmpty(); row++) {
            BitSet shared = allowedJoints.get(leaders[row]);
            if (shared != null) {
                shared.and(allowedJoints.getOrDefault(row, new BitSet(0)));
            }
        }
        starts = Heap.ints(texts.size() + 1);
        int place = count;
        for (Runs runs : blocks) {
            addNamed(runs, firstEqual, place);
            place += runs.rows.length;
        }
        for (int row = 0; row < texts.size(); row++) {
            starts[row + 1] += starts[row];
        }
    }

    /** Returns how many references a text names. */
    int countIn(int text) {
        return starts[text + 1] - starts[text];
    }

    /** Returns the leader of one of them, counted in the order that they stand there. */
    int namedIn(int text, int index) {
        return named.get(starts[text] + index);
    }

    /** Gives one result at least, so that there is a column to join. */
    private <T> List<T> inBlocks(int rows, BiFunction<Integer, Integer, T> work) {
        return job.map(
                Math.max(1, Job.blockCount(rows)),
                rows,
                block -> work.apply(block * Job.BLOCK, (int) Math.min(rows, (block + 1L) * Job.BLOCK)));
    }

    private Column keys(Column references, int from, int to) {
        TextBuilder keys = new TextBuilder(to - from);
        WordBounds words = new WordBounds();
        Map<Integer, BitSet> jointsOfRows = new HashMap<>();
        BitSet firsts = new BitSet();
        IntList bits = new IntList();
        int longestHere = 0;
        for (int row = from; row < to; row++) {
            String text = requireNonNullElse(references.text(row), "");
            int count = words.find(text);
            if (count == 0) {
                keys.addNull();
                continue;
            }
            String written = text.substring(words.start(0), words.end(count - 1));
            String key = normalized(written);
            keys.addString(key);
            addJoints(written, row, jointsOfRows);
            firsts.set(key.charAt(0));
            bits.add(filterBit(key));
            longestHere = Math.max(longestHere, key.length());
        }
        synchronized (filter) {
            allowedJoints.putAll(jointsOfRows);
            firstCharacters.or(firsts);
            for (int i = 0; i < bits.size(); i++) {
                filter.set(bits.get(i));
            }
            longest = Math.max(longest, longestHere);
        }
        return keys.build();
    }

    private int filterBit(String key) {
        return (int) ((key.hashCode() * 0x9E3779B97F4A7C15L) >>> 32) & filterMask;
    }

    private Runs runs(Column texts, int from, int to) {
        TextBuilder runs = new TextBuilder(to - from);
        IntList rows = new IntList();
        Map<Integer, BitSet> jointsOfRuns = new HashMap<>();
        WordBounds words = new WordBounds();
        for (int row = from, steps = 0; row < to; row++) {
            String text = requireNonNullElse(texts.text(row), "");
            int count = words.find(text);
            for (int first = 0; first < count; first++) {
                for (int last = first; last < count; last++) {
                    if (++steps % 1024 == 0) {
                        job.checkpoint();
                    }
                    String written = text.substring(words.start(first), words.end(last));
                    String run = normalized(written);
                    // A lone zero may yet be dropped as a leading one.
                    if (run.length() > longest || (!firstCharacters.get(run.charAt(0)) && run.charAt(0) != '0')) {
                        break;
                    }
                    if (filter.get(filterBit(run))) {
                        addJoints(written, rows.size(), jointsOfRuns);
                        runs.addString(run);
                        rows.add(row);
                    }
                }
            }
        }
        return new Runs(runs.build(), rows.toArray(), jointsOfRuns);
    }

    /** Leaves each text's count in {@link #starts}. */
    private void addNamed(Runs runs, int[] firstEqual, int place) {
        // For the texts of several runs only.
        Set<Integer> seen = Set.of();
        for (int i = 0; i < runs.rows.length; i++) {
            int row = runs.rows[i];
            boolean isFirst = i == 0 || runs.rows[i - 1] != row;
            boolean isOnly = isFirst && (i + 1 == runs.rows.length || runs.rows[i + 1] != row);
            seen = isFirst && !isOnly ? new HashSet<>() : seen;
            int leader = firstEqual[place + i];
            if (leader < leaders.length
                    && partsDigitsAsReferenceDoes(runs.joints.isEmpty() ? null : runs.joints.get(i), leader)
                    && (isOnly || seen.add(leader))) {
                named.add(leader);
                starts[row + 1]++;
            }
        }
    }

    /** Keeps 1234 out of "12.34", and INV-12 out of "INV-1 2 Jan". */
    private boolean partsDigitsAsReferenceDoes(@Nullable BitSet joints, int leader) {
        if (joints == null) {
            return true;
        }
        joints.andNot(allowedJoints.getOrDefault(leader, new BitSet(0)));
        return joints.isEmpty();
    }

    /** Notes any places in the normalized text where two digits meet that only ignored characters had parted. */
    private void addJoints(String text, int index, Map<Integer, BitSet> joints) {
        int afterDigit = -1;
        for (int at = 0; normalizer != null && at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            if (Character.isDigit(text.codePointAt(at))) {
                if (afterDigit >= 0
                        && afterDigit < at
                        && normalized(text.substring(afterDigit, at)).isEmpty()) {
                    // With a digit after them, leading zeros are dropped as they are in the whole text.
                    joints.computeIfAbsent(index, unknown -> new BitSet(0))
                            .set(normalized(text.substring(0, afterDigit) + "1").length());
                }
                afterDigit = at + Character.charCount(text.codePointAt(at));
            }
        }
    }

    private String normalized(String text) {
        return normalizer == null ? text : normalizer.normalize(text);
    }
}
