package dev.tieout.match.internal;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.match.Tolerance;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.rows.Rows;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds known references in texts, as whole words. */
final class ReferenceFinder {
    private static final long BYTES_PER_REFERENCE = 96;

    private final @Nullable TextNormalizer normalizer;
    private final Map<String, Integer> firstRows = new HashMap<>();

    /** By leader, the joints that every spelling of a reference has. It lacks those whose first spelling has none. */
    private final Map<Integer, BitSet> allowedJoints = new HashMap<>();

    private final BitSet firstCharacters = new BitSet();
    private int longest;

    /** For each row, the first row with the same reference, or -1 if it has none. */
    final int[] leaders;

    ReferenceFinder(Column references, Tolerance tolerance, Job job) {
        normalizer = tolerance instanceof Tolerance.Ignoring ignoring ? new TextNormalizer(ignoring.ignored()) : null;
        Heap.reserve(BYTES_PER_REFERENCE * references.size() + references.heapBytes());
        leaders = Rows.filled(references.size(), -1);
        for (int row = 0; row < leaders.length; row++) {
            if (row % Job.BLOCK == 0) {
                job.checkpoint();
            }
            String text = requireNonNullElse(references.text(row), "");
            IntList bounds = wordBounds(text);
            if (bounds.size() > 0) {
                String written = text.substring(bounds.get(0), bounds.get(bounds.size() - 1));
                String key = normalized(written);
                leaders[row] = requireNonNullElse(firstRows.putIfAbsent(key, row), row);
                BitSet joints = joints(written);
                if (leaders[row] == row && !joints.isEmpty()) {
                    allowedJoints.put(row, joints);
                }
                allowedJoints.getOrDefault(leaders[row], joints).and(joints);
                firstCharacters.set(key.charAt(0));
                longest = Math.max(longest, key.length());
            }
        }
    }

    /** Returns the leaders of the references in a text, each once, in the order that they stand there. */
    int[] find(String text, Job job) {
        IntList bounds = wordBounds(text);
        Set<Integer> found = new LinkedHashSet<>();
        for (int first = 0, steps = 0; first < bounds.size(); first += 2) {
            for (int last = first + 1; last < bounds.size(); last += 2) {
                if (++steps % 1024 == 0) {
                    job.checkpoint();
                }
                String written = text.substring(bounds.get(first), bounds.get(last));
                String span = normalized(written);
                // A lone zero may yet be dropped as a leading one.
                if (span.length() > longest || (!firstCharacters.get(span.charAt(0)) && span.charAt(0) != '0')) {
                    break;
                }
                Integer leader = firstRows.get(span);
                if (leader != null && partsDigitsAsReferenceDoes(written, leader)) {
                    found.add(leader);
                }
            }
        }
        return found.stream().mapToInt(Integer::intValue).toArray();
    }

    /** Keeps 1234 out of "12.34", and INV-12 out of "INV-1 2 Jan". */
    private boolean partsDigitsAsReferenceDoes(String written, int leader) {
        BitSet joints = joints(written);
        joints.andNot(allowedJoints.getOrDefault(leader, new BitSet(0)));
        return joints.isEmpty();
    }

    /** Returns the places in the normalized text where two digits meet that only ignored characters had parted. */
    private BitSet joints(String text) {
        BitSet joints = new BitSet(0);
        int afterDigit = -1;
        for (int at = 0; normalizer != null && at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            if (Character.isDigit(text.codePointAt(at))) {
                if (afterDigit >= 0
                        && afterDigit < at
                        && normalized(text.substring(afterDigit, at)).isEmpty()) {
                    // With a digit after them, leading zeros are dropped as they are in the whole text.
                    joints.set(normalized(text.substring(0, afterDigit) + "1").length());
                }
                afterDigit = at + Character.charCount(text.codePointAt(at));
            }
        }
        return joints;
    }

    private String normalized(String text) {
        return normalizer == null ? text : normalizer.normalize(text);
    }

    /** Returns the start and the end of each word. */
    private static IntList wordBounds(String text) {
        IntList bounds = new IntList();
        for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            if (isInWord(text, at) == (bounds.size() % 2 == 0)) {
                bounds.add(at);
            }
        }
        if (bounds.size() % 2 == 1) {
            bounds.add(text.length());
        }
        return bounds;
    }

    /** A sign between two digits joins them, so that 12 is neither in 12.50 nor in 2026-01-12. */
    private static boolean isInWord(String text, int at) {
        int character = text.codePointAt(at);
        return Character.isLetterOrDigit(character)
                || Character.getType(character) == Character.NON_SPACING_MARK
                || ("-/.,:".indexOf(character) >= 0
                        && at > 0
                        && at + 1 < text.length()
                        && Character.isDigit(text.charAt(at - 1))
                        && Character.isDigit(text.charAt(at + 1)));
    }
}
