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
                String key = normalized(text.substring(bounds.get(0), bounds.get(bounds.size() - 1)));
                leaders[row] = requireNonNullElse(firstRows.putIfAbsent(key, row), row);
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
                String span = normalized(text.substring(bounds.get(first), bounds.get(last)));
                // A lone zero may yet be dropped as a leading one.
                if (span.length() > longest || (!firstCharacters.get(span.charAt(0)) && span.charAt(0) != '0')) {
                    break;
                }
                Integer leader = firstRows.get(span);
                if (leader != null) {
                    found.add(leader);
                }
            }
        }
        return found.stream().mapToInt(Integer::intValue).toArray();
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
